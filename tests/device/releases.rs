//! Telling releases apart, and what one lacks.

use crate::collectives::releases;
use crate::support::*;
use acl::sys::{LoadError, LoadErrorKind, Release};

type Call<'a> = &'a dyn Fn() -> Result<(), LoadError>;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn what_a_release_lacks_is_an_error_that_names_the_release_that_has_it() {
    on_each(&releases(), || {
        let loaded = Release::loaded().unwrap();
        assert_eq!(loaded.to_string(), pair::release().to_string());
        assert_eq!(hccl::sys::loaded_release().unwrap(), loaded);
        let null = std::ptr::null_mut::<u8>();
        // SAFETY: none is made on a release that has it.
        let calls: [(Release, Call); 5] = unsafe {
            [
                (Release::V9_0, &|| {
                    acl::sys::aclrtMemGetAddressRange(null.cast(), null.cast(), null.cast()).map(drop)
                }),
                (Release::V9_0, &|| hccl::sys::HcclGroupEnd().map(drop)),
                (Release::V9_1, &|| acl::sys::aclrtMemsetD32(null.cast(), 4, 0, 1).map(drop)),
                (Release::V9_1, &|| hccl::sys::HcclCommGetStatus(null.cast(), null.cast()).map(drop)),
                // In 9.1 a lookup finds a stub of this one.
                (Release::V9_2, &|| hccl::sys::HcclGroupStatusGet(null.cast()).map(drop)),
            ]
        };
        for (since, call) in calls.into_iter().filter(|(since, _)| *since > loaded) {
            let error = call().unwrap_err();
            assert_eq!(error.kind(), LoadErrorKind::Symbol);
            assert!(error.to_string().contains(&format!("needs CANN {since} or later")), "{error}");
        }
    });
}
