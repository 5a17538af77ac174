//! Host functions and callbacks: user code that a stream has a host thread run.

use crate::lock;
use crate::order::{self, Step};
use crate::report::misuse;
use crate::stall::Awaited;
use crate::status::{ACL_INVALID, RT_INVALID, Status, failure};
use crate::stream::wait::{Halt, Watched};
use crate::stream::{self, Kind, Stream};
use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_void;
use std::sync::{Arc, Mutex};
use std::{mem, thread};

const STREAM_SUBSCRIPTION: i32 = 107011;
const THREAD_SUBSCRIPTION: i32 = 107012;
const NOT_SUBSCRIBED: i32 = 107015;
const NO_THREAD_LEFT: i32 = 207001;
const REPORT_TIMEOUT: i32 = 507012;

/// Parts of the names of the calls that copy, allocate, free, synchronize or abort.
const FORBIDDEN_INSIDE: [&str; 10] = [
    "Async",
    "Malloc",
    "aclrtFree",
    "Synchronize",
    "Abort",
    "aclrtCreate",
    "aclrtDestroy",
    "aclrtResetDevice",
    "aclmdlRIDestroy",
    "HcclCommDestroy",
];

type Function = unsafe extern "C" fn(*mut c_void);

unsafe extern "C" {
    safe fn pthread_self() -> usize;
}

/// A call that a stream has reached. An abort no longer takes it back.
struct Call {
    function: Function,
    argument: usize,
    /// As of the stream's work before it.
    clock: order::Clock,
    returned: Arc<Watched<bool>>,
}

/// The calls that one thread is to make.
#[derive(Default)]
struct Inbox {
    calls: Watched<VecDeque<Call>>,
    /// Ends the library's thread.
    closed: Halt,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Server {
    /// The library's thread for this context.
    Library(usize),
    /// The user's thread with this id, on this device.
    User(u64, i32),
}

struct Subscriptions {
    streams: BTreeMap<usize, Server>,
    inboxes: BTreeMap<Server, Arc<Inbox>>,
}

static SUBSCRIPTIONS: Mutex<Subscriptions> =
    Mutex::new(Subscriptions { streams: BTreeMap::new(), inboxes: BTreeMap::new() });

thread_local! {
    static INSIDE: Cell<bool> = const { Cell::new(false) };
}

/// For a call that user code on a stream must not make.
pub fn refuse_inside() -> Status {
    let text = "called from a host function or callback, where the real runtime fails or deadlocks";
    if INSIDE.get() { Err(misuse(RT_INVALID, text.into())) } else { Ok(()) }
}

/// Other calls that submit are refused when they look up their stream.
pub fn admit(call: &str) -> Status {
    if INSIDE.get() && FORBIDDEN_INSIDE.iter().any(|part| call.contains(part)) {
        refuse_inside()
    } else {
        Ok(())
    }
}

impl Inbox {
    /// Waits for calls, and makes all that there are. False if none came.
    fn serve(&self, deadline: Option<std::time::Instant>) -> bool {
        let calls = self.calls.wait(
            &self.closed,
            deadline,
            || Awaited::WORK,
            |calls| (!calls.is_empty()).then(|| mem::take(calls)),
        );
        let Ok(calls) = calls else { return false };
        for Call { function, argument, clock, returned } in calls {
            order::host_saw(&clock);
            let was_inside = INSIDE.replace(true);
            // SAFETY: whoever queued the function vouches for it and its argument until it has run.
            unsafe { function(argument as *mut c_void) };
            INSIDE.set(was_inside);
            returned.change(|returned| *returned = true);
        }
        true
    }
}

impl Subscriptions {
    fn of_thread(&self, thread: u64) -> Option<Server> {
        self.inboxes.keys().copied().find(|server| matches!(server, Server::User(id, _) if *id == thread))
    }

    fn remove(&mut self, stream: usize) {
        if let Some(server @ Server::User(..)) = self.streams.remove(&stream)
            && !self.streams.values().any(|other| *other == server)
        {
            self.inboxes.remove(&server);
        }
    }
}

pub fn forget_stream(stream: usize) {
    lock(&SUBSCRIPTIONS).remove(stream);
}

pub fn end_thread_of(context: usize) {
    lock(&SUBSCRIPTIONS).inboxes.remove(&Server::Library(context)).inspect(|inbox| inbox.closed.set());
}

fn library_inbox(stream: &Stream) -> Status<Arc<Inbox>> {
    let (server, mut subscriptions) = (Server::Library(stream.context), lock(&SUBSCRIPTIONS));
    let is_ours = *subscriptions.streams.entry(stream.handle).or_insert(server) == server;
    require!(is_ours, STREAM_SUBSCRIPTION, "a thread is subscribed to the stream");
    if let Some(inbox) = subscriptions.inboxes.get(&server) {
        return Ok(inbox.clone());
    }
    let inbox = Arc::new(Inbox::default());
    let served = inbox.clone();
    let spawned =
        thread::Builder::new().name("sim host func".into()).spawn(move || while served.serve(None) {});
    spawned.map_err(|error| failure(NO_THREAD_LEFT, error.to_string()))?;
    subscriptions.inboxes.insert(server, inbox.clone());
    Ok(inbox)
}

fn user_inbox(stream: &Stream) -> Status<Arc<Inbox>> {
    let subscriptions = lock(&SUBSCRIPTIONS);
    match subscriptions.streams.get(&stream.handle) {
        Some(server @ Server::User(..)) => Ok(subscriptions.inboxes[server].clone()),
        Some(_) => Err(failure(STREAM_SUBSCRIPTION, "the stream runs host functions")),
        None => Err(failure(NOT_SUBSCRIBED, "no thread is subscribed to the stream")),
    }
}

fn launch(
    stream: usize,
    function: Option<Function>,
    argument: usize,
    blocks: bool,
    inbox: fn(&Stream) -> Status<Arc<Inbox>>,
) -> Status {
    let function = function.ok_or_else(|| failure(RT_INVALID, "the function is null"))?;
    let stream = stream::owned(stream)?;
    let inbox = inbox(&stream)?;
    stream.submit(Kind::Other, move |step: &mut Step| {
        let returned = Arc::new(Watched::default());
        let call = Call { function, argument, clock: step.clock.clone(), returned: returned.clone() };
        inbox.calls.change(|calls| calls.push_back(call));
        if blocks {
            returned.wait(
                &step.halt,
                None,
                || Awaited::by(step, "its function to return").here(),
                |returned| returned.then_some(()),
            )?;
            step.clock.join(&order::host_clock());
        }
        Ok(())
    })
}

api! {
    fn aclrtLaunchHostFunc(stream: usize, function: Option<Function>, argument: usize) {
        launch(stream, function, argument, true, library_inbox)
    }

    fn aclrtLaunchCallback(function: Option<Function>, argument: usize, blocking: u32, stream: usize) {
        require!(blocking <= 1, ACL_INVALID, "the block type {blocking} is unknown");
        launch(stream, function, argument, blocking == 1, user_inbox)
    }

    fn aclrtSubscribeReport(thread: u64, stream: usize) {
        let (stream, mut subscriptions) = (stream::any(stream)?, lock(&SUBSCRIPTIONS));
        let server = Server::User(thread, stream.device);
        require!(!subscriptions.streams.contains_key(&stream.handle), STREAM_SUBSCRIPTION, "the stream has a thread");
        let is_free = subscriptions.of_thread(thread).is_none_or(|other| other == server);
        require!(is_free, THREAD_SUBSCRIPTION, "the thread serves another device");
        subscriptions.streams.insert(stream.handle, server);
        subscriptions.inboxes.entry(server).or_default();
        Ok(())
    }

    fn aclrtUnSubscribeReport(thread: u64, stream: usize) {
        let (stream, mut subscriptions) = (stream::any(stream)?, lock(&SUBSCRIPTIONS));
        let Some(&Server::User(subscriber, _)) = subscriptions.streams.get(&stream.handle) else {
            return Err(failure(STREAM_SUBSCRIPTION, "no thread is subscribed to the stream"));
        };
        require!(subscriber == thread, THREAD_SUBSCRIPTION, "another thread is subscribed to the stream");
        subscriptions.remove(stream.handle);
        Ok(())
    }

    fn aclrtProcessReport(timeout: i32) {
        let deadline = stream::deadline(timeout).map_err(|error| failure(ACL_INVALID, error.text))?;
        let subscriptions = lock(&SUBSCRIPTIONS);
        let inbox = subscriptions.of_thread(pthread_self() as u64).map(|server| subscriptions.inboxes[&server].clone());
        drop(subscriptions);
        let inbox = inbox.ok_or_else(|| failure(THREAD_SUBSCRIPTION, "this thread is subscribed to no stream"))?;
        require!(inbox.serve(deadline), REPORT_TIMEOUT, "no callback came");
        Ok(())
    }
}
