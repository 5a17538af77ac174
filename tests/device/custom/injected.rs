//! Failures that `--fail` injects into operators of one's own.

use super::endpoints::exchange_between_two;
use super::*;
use crate::injected::failing;
use acl::{Device, ErrorKind};
use hccl::custom::Pack;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_ai_cpu_kernel_that_fails_is_not_waited_for() {
    Run { machine: Some(failing("kernel").soc(Soc::Ascend950)), warns: &["injected"], ..Run::default() }.go(
        || {
            let stream = Device::new(0).unwrap().stream().unwrap();
            let context = EngineContext::<AiCpuTs>::new(Pack::new().value([0u64; 8]), &stream).unwrap();
            let [x, mut out, mut none] = [(); 3].map(|()| stream.zeros(1).unwrap());
            // SAFETY: the kernel faults before it runs.
            let launched = unsafe { exchange::exchange(&context, &x, &mut out, &mut none, 1, 0, &stream) };
            let error = launched.and_then(|()| stream.synchronize()).unwrap_err();
            assert!(error.kind() != ErrorKind::Timeout && error.to_string().contains("injected"), "{error}");
        },
    );
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_endpoint_stays_if_one_of_its_parts_cannot_be_released() {
    let functions = ["HcommChannelDestroy", "HcommMemUnreg", "HcommMemUnimport"];
    for function in &functions[..if is_child() { 1 } else { 3 }] {
        let warns = &["leaks, with its endpoint", function];
        Run { machine: Some(failing(function).soc(Soc::Ascend950)), warns, ..Run::default() }.go(|| {
            exchange_between_two();
            assert_eq!(count(&all_calls(), "HcommEndpointDestroy"), 1);
        });
    }
}
