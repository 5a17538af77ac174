#[derive(Clone, Copy)]
struct Own(u8);
unsafe impl acl::bytemuck::Zeroable for Own {}
unsafe impl acl::Pod for Own {}

// A type of one's own lets these past the orphan rule.
impl acl::CopySource<Own> for acl::DeviceBuffer<u64> {}
impl acl::CopyTarget<Own> for acl::DeviceSlice<'_, Own> {}
impl acl::DeviceWrite<Own> for acl::DeviceSlice<'_, Own> {}
impl acl::DeviceRead<Own> for acl::PinnedBuffer<Own> {}

fn main() {}
