use hccl::{RankTable, Result, World};

/// The table is the one on the page, which gives the ranks cards 4 and 5.
pub fn run() -> Result<()> {
    let rank = World::from_env()?.rank();

    let table = RankTable::from_env()?;
    let me = table.rank(rank).expect("a rank of the table");
    let device = acl::Device::new(me.physical_id().to_logical()?)?;

    assert_eq!(device.id(), acl::LogicalId::from(4 + rank));
    Ok(())
}
