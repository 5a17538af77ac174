struct Liar;

impl acl::DeviceRead<u8> for Liar {
    fn as_slice(&self) -> acl::DeviceSlice<'_, u8> {
        unimplemented!()
    }
}

fn main() {}
