//! `aclDataBuffer`: an address and a size, which it does not own.

use crate::handles::Table;

static BUFFERS: Table<(usize, usize)> = Table::new("data buffer");

#[unsafe(no_mangle)]
extern "C" fn sim_aclCreateDataBuffer(address: usize, size: usize) -> usize {
    BUFFERS.insert(|_| (address, size))
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclGetDataBufferAddr(buffer: usize) -> usize {
    BUFFERS.find(buffer).map_or(0, |buffer| buffer.0)
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclGetDataBufferSizeV2(buffer: usize) -> usize {
    BUFFERS.find(buffer).map_or(0, |buffer| buffer.1)
}

api! {
    fn aclDestroyDataBuffer(buffer: usize) {
        BUFFERS.get(buffer)?;
        BUFFERS.remove(buffer);
        Ok(())
    }
}
