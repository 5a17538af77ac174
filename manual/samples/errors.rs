use acl::{Device, ErrorKind, Result};

pub fn run() -> Result<()> {
    let stream = Device::new(0)?.stream()?;

    let cache = match stream.zeros::<u8>(1 << 50) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => {
            eprintln!("{error}");
            stream.zeros(1 << 20)?
        }
        other => other?,
    };

    assert_eq!(cache.len(), 1 << 20);
    Ok(())
}
