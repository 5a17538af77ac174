fn uninitialised(stream: &acl::Stream) {
    let _ = stream.uninit::<u8>(1);
}

fn raw_work(stream: &acl::Stream) {
    let _ = stream.with_raw(&[], acl::Work::Local, |_| Ok(()));
}

fn main() {}
