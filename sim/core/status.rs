//! Status codes, out-parameters, and what a thread remembers of its errors.

use crate::{callback, lock, memory, order, process};
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::sync::Mutex;
use std::time::SystemTime;

/// From the thin ACL layer.
pub const ACL_INVALID: i32 = 100000;
/// From the runtime core.
pub const RT_INVALID: i32 = 107000;
pub const NO_CONTEXT: i32 = 107002;
pub const UNSUPPORTED: i32 = 207000;
pub const VECTOR_CORE_FAULT: i32 = 507035;

#[derive(Clone)]
pub struct Failure {
    pub code: i32,
    pub text: String,
}

pub type Status<T = ()> = Result<T, Failure>;

pub fn failure(code: i32, text: impl Into<String>) -> Failure {
    Failure { code, text: text.into() }
}

/// Returns a failure unless the condition holds.
macro_rules! require {
    ($condition:expr, $code:expr, $($text:tt)+) => {
        if !$condition {
            return Err($crate::status::failure($code, format!($($text)+)));
        }
    };
}

/// Exports vendor functions whose bodies yield a [`Status`].
macro_rules! api {
    ($(fn $name:ident($($arg:ident: $ty:ty),* $(,)?) $body:block)*) => {$(
        #[allow(non_snake_case)]
        #[unsafe(export_name = concat!("sim_", stringify!($name)))]
        unsafe extern "C" fn $name($($arg: $ty),*) -> i32 {
            $crate::status::call(stringify!($name), || $body)
        }
    )*};
}

/// An out-parameter, which may be null.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// Refuses a null out-parameter as the ACL layer does.
pub fn out<T>(place: Out<'_, T>) -> Status<&mut MaybeUninit<T>> {
    place.ok_or_else(|| failure(ACL_INVALID, "an output pointer is null"))
}

pub fn put<T>(place: Out<T>, value: T) -> Status {
    out(place)?.write(value);
    Ok(())
}

/// # Safety
///
/// `pointer` must be null or a C string.
pub unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's condition.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

static SHARED_UNREAD: Mutex<Option<String>> = Mutex::new(None);

thread_local! {
    static CALL: Cell<&'static str> = const { Cell::new("") };
    static LAST_ERROR: Cell<i32> = const { Cell::new(0) };
    static UNREAD: RefCell<String> = const { RefCell::new(String::new()) };
    static LENT: RefCell<CString> = RefCell::default();
}

/// The vendor function that this thread is in.
pub fn current_call() -> &'static str {
    CALL.get()
}

/// For a thread that works for another's call.
pub fn enter(name: &'static str) {
    CALL.set(name);
}

pub fn call(name: &'static str, body: impl FnOnce() -> Status) -> i32 {
    CALL.set(name);
    let admitted = process::admit(name).and_then(|()| callback::admit(name));
    let result = admitted.and_then(|()| body());
    order::settle_host();
    memory::user::end_call();
    let Err(Failure { code, text }) = result else { return 0 };
    // Only the core's codes, x07xxx, become the last error.
    if code / 1000 % 100 == 7 {
        LAST_ERROR.set(code);
    }
    with_unread(|unread| {
        if unread.is_empty() {
            let class =
                if code == ACL_INVALID { "Invalid_Argument(EH0007)" } else { "Runtime_Error(EE9999)" };
            *unread = format!("[PID: {}] {} {class}: {name}: {text}\n", std::process::id(), now());
            *unread += "        Solution: see the simulator's reports on stderr, if there are any.\n";
        } else if unread.len() < 1 << 16 {
            *unread += &format!("        {name}: {text}\n");
        }
    });
    code
}

/// Whether all threads have one unread text, as `err_msg_mode` "1" asks.
pub fn share_messages(share: bool) {
    *lock(&SHARED_UNREAD) = share.then(String::new);
}

fn with_unread<T: Default>(change: impl FnOnce(&mut String) -> T) -> T {
    if !process::is_forked()
        && let Some(shared) = &mut *lock(&SHARED_UNREAD)
    {
        return change(shared);
    }
    // The thread may be exiting, with its storage gone.
    UNREAD.try_with(|unread| change(&mut unread.borrow_mut())).unwrap_or_default()
}

/// The time in UTC, as the vendor's messages write it.
pub fn now() -> String {
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let (seconds, milli, micro) = (time.as_secs(), time.subsec_millis(), time.subsec_micros() % 1000);
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    let (mut year, mut month, mut day) = (1970, 1, seconds / 86400 + 1);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
        if day <= length {
            break;
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
    format!("{year}-{month:02}-{day:02}-{hour:02}:{minute:02}:{second:02}.{milli:03}.{micro:03}")
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclGetRecentErrMsg() -> *const c_char {
    // The real call asks the device for faults. With no context that fails, and it keeps its earlier text.
    let keeps = call("aclGetRecentErrMsg", || crate::device::current().map(drop)) != 0;
    let unread = with_unread(std::mem::take);
    let lend = |lent: &RefCell<CString>| {
        let earlier = if keeps { lent.take().into_bytes() } else { Vec::new() };
        let earlier = &earlier[..earlier.len().min(1 << 16)];
        lent.replace(CString::new([earlier, unread.as_bytes()].concat()).unwrap_or_default());
        lent.borrow().as_ptr()
    };
    if unread.is_empty() { std::ptr::null() } else { LENT.try_with(lend).unwrap_or(std::ptr::null()) }
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclrtGetLastError(level: u32) -> i32 {
    if level == 0 { LAST_ERROR.take() } else { ACL_INVALID }
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclrtPeekAtLastError(level: u32) -> i32 {
    if level == 0 { LAST_ERROR.get() } else { ACL_INVALID }
}
