//! Status codes, out-parameters, and what a thread remembers of its errors.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

/// From the thin ACL layer.
pub const ACL_INVALID: i32 = 100000;
/// From the runtime core.
pub const RT_INVALID: i32 = 107000;
pub const NO_CONTEXT: i32 = 107002;
pub const UNSUPPORTED: i32 = 207000;
pub const VECTOR_CORE_FAULT: i32 = 507035;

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

pub fn call(name: &'static str, body: impl FnOnce() -> Status) -> i32 {
    CALL.set(name);
    let Err(Failure { code, text }) = body() else { return 0 };
    // Only the core's codes, x07xxx, become the last error.
    if code / 1000 % 100 == 7 {
        LAST_ERROR.set(code);
    }
    // The thread may be exiting, with its storage gone.
    let _ = UNREAD.try_with(|unread| {
        let mut unread = unread.borrow_mut();
        if unread.len() < 1 << 16 {
            *unread += &format!("{name}: {text}\n");
        }
    });
    code
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclGetRecentErrMsg() -> *const c_char {
    // The real call asks the device for faults, which fails on a thread with no context.
    call("aclGetRecentErrMsg", || crate::device::current().map(drop));
    let unread = UNREAD.try_with(RefCell::take).unwrap_or_default();
    let lend = |lent: &RefCell<CString>| {
        lent.replace(CString::new(unread.as_str()).unwrap_or_default());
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
