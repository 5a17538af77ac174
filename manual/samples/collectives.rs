use acl::Stream;
use hccl::{Comm, Config, Op, Parts, Result, World};

pub fn run() -> Result<()> {
    let world = World::from_env()?;
    let device = world.device()?;
    let (comm, stream) = (Comm::with_config(&world, &device, &Config::new().check(true))?, device.stream()?);
    route(&comm, &stream)?;
    together(&comm, &stream)?;

    let mut uneven = stream.zeros::<f32>(4 + comm.rank())?;
    println!("{}", comm.all_reduce_in_place(&mut uneven, Op::Sum, &stream).unwrap_err());
    world.barrier()
}

fn route(comm: &Comm, stream: &Stream) -> Result<()> {
    let (counts, tokens) = match comm.rank() {
        0 => ([1usize, 2], stream.upload(&[1, 2, 3])?),
        _ => ([3, 1], stream.upload(&[4, 5, 6, 7])?),
    };

    let mine = stream.upload(&Vec::from_iter(counts.iter().map(|count| *count as u64)))?;
    let mut theirs = stream.zeros::<u64>(comm.size())?;
    comm.all_to_all(&mine, &mut theirs, stream)?;
    let received = Parts::packed(stream.download(&theirs)?.into_iter().map(|count| count as usize));
    let mut routed = stream.zeros(received.span())?;
    comm.all_to_all_v(&tokens, &Parts::packed(counts), &mut routed, &received, stream)?;

    assert_eq!(stream.download(&routed)?, [&[1, 4, 5, 6][..], &[2, 3, 7]][comm.rank()]);
    Ok(())
}

fn together(comm: &Comm, stream: &Stream) -> Result<()> {
    let (next, previous) = (1 - comm.rank(), 1 - comm.rank());
    let x = stream.upload(&[comm.rank() as i32])?;
    let (mut a, mut b, mut all) = (stream.filled(1, -1)?, stream.filled(1, -1)?, stream.zeros(2)?);
    let mut loss = stream.upload(&[1.5f32])?;

    comm.send_recv(&x, next, &mut a, previous, stream)?;
    comm.batch().send(&x, next).recv(&mut b, previous).submit(stream)?;
    comm.group().all_reduce_in_place(&mut loss, Op::Sum).all_gather(&x, &mut all).submit(stream)?;

    assert_eq!([stream.download(&a)?, stream.download(&b)?], [[previous as i32]; 2]);
    assert_eq!((stream.download(&loss)?, stream.download(&all)?), (vec![3.0], vec![0, 1]));
    Ok(())
}
