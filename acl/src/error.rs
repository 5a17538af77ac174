//! The error of all the safe crates.

mod codes;

use acl_sys::loader::diagnosis::{self, Diagnosis};
use acl_sys::{LoadError, LoadErrorKind};
use std::ffi::CStr;
use std::fmt;
use std::io::Write;
use std::sync::Arc;

/// Calls a vendor function that returns a status. It must stand in an `unsafe` block.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::Error::check(stringify!($function), acl_sys::$function($($argument),*))
    };
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as far as a program can act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The toolkit, one of its libraries, or a compiled kernel is absent.
    NotInstalled,
    /// This chip or CANN release cannot do that.
    Unsupported,
    /// An argument was refused. Nothing was queued.
    InvalidArgument,
    /// There is no such device, or it cannot be opened.
    NoDevice,
    /// Device or host memory ran out.
    OutOfMemory,
    /// A wait ran out of time. A wait for a stream may be tried again, unless it was a communicator's deadline that
    /// passed: the next try then gives [`Poisoned`](Self::Poisoned).
    Timeout,
    /// Queued work failed on the device.
    Fault,
    /// The stream was aborted during the wait.
    Aborted,
    /// The call cannot be made here: during a capture, in a host callback, after a `fork`, or on memory that a
    /// graph holds. Nothing was queued.
    NotAllowed,
    /// An earlier failure has made this stream, buffer, communicator or world unusable.
    Poisoned,
    /// The launcher's variables are incomplete or contradict each other.
    Launcher,
    /// Another rank could not be reached, left, or disagrees.
    Communication,
    /// Anything else. A later release may give such an error a kind of its own.
    Other,
}

/// Says what failed, where, and what to do about it.
///
/// `Debug` prints the same text as `Display`, so it reads well when `main` returns it.
///
/// ```
/// let error = acl::Device::new(9999).unwrap_err();
/// match error.kind() {
///     acl::ErrorKind::NoDevice | acl::ErrorKind::NotInstalled => eprintln!("no NPU: {error}"),
///     _ => panic!("{error}"),
/// }
/// ```
#[derive(Clone)]
pub struct Error(Arc<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    summary: String,
    call: Option<(&'static str, i32)>,
    /// Lines after the first: the vendor's text, then advice.
    notes: Vec<String>,
    /// Its text is in the summary or the notes.
    diagnosis: Option<Diagnosis>,
    rank: Option<usize>,
    device: Option<usize>,
}

impl Error {
    /// An error of your own, for instance from a transport.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Arc::new(Details {
            kind,
            summary: message.into(),
            call: None,
            notes: Vec::new(),
            diagnosis: None,
            rank: None,
            device: None,
        }))
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The C function that failed, if one did.
    pub fn function(&self) -> Option<&str> {
        self.0.call.map(|(function, _)| function)
    }

    /// The status that [`function`](Self::function) returned. It may be one that this crate does not know.
    pub fn code(&self) -> Option<i32> {
        self.0.call.map(|(_, code)| code)
    }

    /// This process's rank, where it is known.
    pub fn rank(&self) -> Option<usize> {
        self.0.rank
    }

    /// The index of the device, where there is one.
    pub fn device(&self) -> Option<usize> {
        self.0.device
    }

    /// The cause, if it is one of the usual faults of a machine.
    #[doc(hidden)]
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.0.diagnosis.as_ref()
    }

    pub(crate) fn summary(&self) -> &str {
        &self.0.summary
    }

    pub(crate) fn invalid(message: String) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    /// Turns the status of a call to [`sys`](crate::sys) into a result. Call it at once, on the same thread.
    ///
    /// ```
    /// let mut count = 0;
    /// // SAFETY: the pointer is valid.
    /// let status = unsafe { acl::sys::aclrtGetDeviceCount(&mut count) };
    /// match acl::Error::check("aclrtGetDeviceCount", status) {
    ///     Ok(()) => println!("{count} devices"),
    ///     Err(error) => println!("{error}"),
    /// }
    /// ```
    #[inline]
    pub fn check(function: &'static str, status: Result<i32, LoadError>) -> Result<()> {
        match status? {
            0 => Ok(()),
            code => Err(Self::from_acl(function, code)),
        }
    }

    #[cold]
    fn from_acl(function: &'static str, code: i32) -> Self {
        let (kind, advice) = codes::explain(code);
        Self::from_status(function, code, codes::name(code), kind, advice)
    }

    /// Takes the vendor's text, so it must be called at once on the thread that failed. A diagnosis replaces `advice`.
    #[doc(hidden)]
    #[cold]
    pub fn from_status(
        function: &'static str,
        code: i32,
        name: Option<&str>,
        kind: ErrorKind,
        advice: &str,
    ) -> Self {
        let summary = match name {
            Some(name) => format!("{function} failed with {name} ({code})"),
            None => format!("{function} failed with code {code}"),
        };
        let text = take_vendor_text();
        let diagnosis = diagnosis::of_status(function, code, text.as_deref().unwrap_or_default());
        let advice = diagnosis.as_ref().map_or(advice.into(), Diagnosis::to_string);
        let vendor = text.map(|text| format!("CANN says: {text}"));
        let notes = vendor.into_iter().chain((!advice.is_empty()).then_some(advice)).collect();
        Self(Arc::new(Details {
            kind,
            summary,
            call: Some((function, code)),
            notes,
            diagnosis,
            rank: None,
            device: None,
        }))
    }

    /// Fills in what is not known yet.
    #[doc(hidden)]
    #[cold]
    pub fn at(mut self, rank: Option<usize>, device: Option<usize>) -> Self {
        let details = Arc::make_mut(&mut self.0);
        (details.rank, details.device) = (details.rank.or(rank), details.device.or(device));
        self
    }

    /// Puts what was being done in front.
    #[doc(hidden)]
    #[cold]
    pub fn prefixed(mut self, text: impl fmt::Display) -> Self {
        let details = Arc::make_mut(&mut self.0);
        details.summary = format!("{text}: {}", details.summary);
        self
    }

    /// The same error as another kind.
    #[doc(hidden)]
    #[cold]
    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        Arc::make_mut(&mut self.0).kind = kind;
        self
    }

    /// Adds a line at the end.
    #[doc(hidden)]
    #[cold]
    pub fn advised(mut self, text: impl fmt::Display) -> Self {
        Arc::make_mut(&mut self.0).notes.push(text.to_string());
        self
    }

    /// The error for a later use of something that this error has made unusable.
    #[doc(hidden)]
    #[cold]
    pub fn poisons(&self, subject: impl fmt::Display) -> Self {
        self.clone()
            .prefixed(format_args!("{subject} is unusable after an earlier failure"))
            .of_kind(ErrorKind::Poisoned)
    }
}

/// Takes the thread's unread error text and clears its last error, so that neither is blamed on a later call.
pub(crate) fn take_vendor_text() -> Option<String> {
    // SAFETY: the calls take no pointer. The text is null or a C string that lasts until this thread's next call.
    let text = unsafe {
        let text = acl_sys::aclGetRecentErrMsg().ok().filter(|text| !text.is_null());
        let text = text.map(|text| CStr::from_ptr(text).to_string_lossy().trim().to_owned());
        let _ = acl_sys::aclrtGetLastError(acl_sys::ACL_RT_THREAD_LEVEL);
        text
    };
    text.filter(|text| !text.is_empty())
}

/// Reports an error that has no caller to go to: through `tracing` if someone listens, else on stderr.
pub fn warn(error: &Error) {
    if tracing::enabled!(tracing::Level::WARN) {
        tracing::warn!("{error}");
    } else {
        let _ = std::io::stderr().write_all(format!("warning: {error}\n").as_bytes());
    }
}

impl From<LoadError> for Error {
    #[cold]
    fn from(error: LoadError) -> Self {
        let too_old = error.kind() == LoadErrorKind::Symbol;
        let kind = if too_old { ErrorKind::Unsupported } else { ErrorKind::NotInstalled };
        let mut made = Self::new(kind, error.to_string());
        Arc::make_mut(&mut made.0).diagnosis = error.diagnosis().cloned();
        made
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.rank, self.0.device) {
            (Some(rank), Some(device)) => write!(f, "rank {rank}, device {device}: ")?,
            (Some(rank), None) => write!(f, "rank {rank}: ")?,
            (None, Some(device)) => write!(f, "device {device}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.summary)?;
        self.0.notes.iter().flat_map(|note| note.lines()).try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
