//! Splits, rank translation and team barriers.

use super::*;
use acl::{ErrorKind, Work};
use shmem::Team;

/// Holds a team to the PEs that the host expects, and its barrier to exactly them.
#[track_caller]
pub fn check(team: &Team, pes: &[usize], shmem: &Shmem) {
    assert_eq!((team.size(), team.pe(team.rank())), (pes.len(), Some(shmem.rank())));
    assert_eq!(Vec::from_iter((0..=pes.len()).map_while(|rank| team.pe(rank))), pes);
    for pe in 0..=shmem.size() {
        assert_eq!(team.rank_of(pe), pes.iter().position(|member| *member == pe));
    }
    // SAFETY: the handle is valid.
    let vendors = unsafe {
        (shmem::sys::aclshmem_team_my_pe(team.as_raw()), shmem::sys::aclshmem_team_n_pes(team.as_raw()))
    };
    assert_eq!((vendors.0.unwrap(), vendors.1.unwrap()), (team.rank() as i32, pes.len() as i32));
    let stream = shmem.device().stream().unwrap();
    team.barrier(&stream).unwrap();
    stream.synchronize().unwrap();
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_12_nested_splits_have_the_right_members_and_one_handle() {
    on_pes(8, || {
        let (world, shmem, []) = start(small());
        let (me, everyone) = (shmem.rank(), shmem.team());
        // These leave the PEs with different lowest free handles.
        let odd = everyone.split_strided(1, 2, 4).unwrap();
        assert_eq!(odd.is_some(), me % 2 == 1);
        if let Some(odd) = &odd {
            check(odd, &[1, 3, 5, 7], &shmem);
            let inner = odd.split_strided(1, 2, 2).unwrap();
            assert_eq!(inner.is_some(), me % 4 == 3);
            if let Some(inner) = inner {
                check(&inner, &[3, 7], &shmem);
                assert_eq!([0, 1, 2].map(|rank| inner.translate(rank, odd)), [Some(1), Some(3), None]);
                assert_eq!([0, 1].map(|rank| odd.translate(rank, &inner)), [None, Some(0)]);
            }
        }
        let (row, column) = everyone.split_2d(3).unwrap();
        check(&row, &Vec::from_iter((0..8).filter(|pe| pe / 3 == me / 3)), &shmem);
        check(&column, &Vec::from_iter((0..8).filter(|pe| pe % 3 == me % 3)), &shmem);
        let handles = world.all_gather(&[[row.as_raw(), column.as_raw()]]).unwrap();
        assert!(
            (0..8).all(|pe| handles[pe][0] == handles[pe / 3 * 3][0] && handles[pe][1] == handles[pe % 3][1]),
            "{handles:?}"
        );

        let (pair, across) = column.split_2d(2).unwrap();
        check(&pair, &Vec::from_iter((0..8).filter(|pe| pe % 3 == me % 3 && pe / 6 == me / 6)), &shmem);
        check(&across, &Vec::from_iter((0..8).filter(|pe| pe % 6 == me % 6)), &shmem);
        let (all, alone) = everyone.split_2d(usize::MAX).unwrap();
        assert_eq!(all.as_raw(), 0);
        check(&alone, &[me], &shmem);
        shmem.finalize().unwrap();
        assert_eq!(count(&all_calls(), "aclshmem_team_destroy"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_teams_barrier_waits_for_its_members_only() {
    on_pes(4, || {
        let (world, shmem, [stream]) = start(small());
        let ((_, column), me, inbox) =
            (shmem.team().split_2d(2).unwrap(), shmem.rank(), shmem.zeros::<usize>(1).unwrap());
        let gate = (me == 3).then(|| Gate::on(&stream, Work::Local));
        shmem
            .put_value(me, &inbox.remote(column.pe(1 - column.rank()).unwrap(), ..).unwrap(), &stream)
            .unwrap();
        column.barrier(&stream).unwrap();
        match me % 2 {
            0 => stream.synchronize().unwrap(),
            _ => _ = fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, ""),
        }
        world.barrier().unwrap();
        drop(gate);
        assert_eq!(stream.download(&inbox).unwrap(), [me ^ 2]);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_bad_or_unequal_split_is_an_error_on_every_member() {
    on_pes(4, || {
        let (_, shmem, []) = start(small());
        let (half, _) = shmem.team().split_2d(2).unwrap();
        // A split counts as two barriers, which know nothing of it.
        half.split_2d(1).unwrap();
        if half.rank() == 0 {
            fails(half.split_2d(1), ErrorKind::Communication, "another call");
        } else {
            let stream = shmem.device().stream().unwrap();
            (0..2).for_each(|_| half.sync(&stream).unwrap());
            stream.synchronize().unwrap();
        }
        for team in [shmem.team(), half] {
            for (start, stride, size) in
                [(0, 0, 1), (0, 1, 0), (4, 1, 1), (1, 1, team.size()), (1, usize::MAX, 2), (0, 1, usize::MAX)]
            {
                fails(
                    team.split_strided(start, stride, size),
                    ErrorKind::InvalidArgument,
                    "does not fit a team",
                );
            }
            fails(team.split_2d(0), ErrorKind::InvalidArgument, "at least one member");
            fails(team.split_strided(team.rank() % 2, 1, 1), ErrorKind::Communication, "the PEs disagree");
            let first = team.split_strided(0, usize::MAX, 1).unwrap();
            assert_eq!(first.map(|first| first.pe(0)), (team.rank() == 0).then_some(Some(shmem.rank())));
        }
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_12_the_64th_team_is_an_error_and_a_known_one_costs_none() {
    on_releases(Run { ranks: 12, machine: Some(this_pair().devices(12)), ..Run::default() }, || {
        let (_, shmem, []) = start(small());
        let all = (1..12)
            .flat_map(|stride| (1..12).flat_map(move |size| (0..12).map(move |start| (start, stride, size))));
        let has_5 = |&(start, stride, size): &(usize, usize, usize)| {
            start + stride * (size - 1) < 12
                && (size > 1 || stride == 1)
                && (0..size).any(|rank| start + rank * stride == 5)
        };
        let splits = Vec::from_iter(all.filter(has_5));
        let split = |(start, stride, size)| shmem.team().split_strided(start, stride, size);
        let handles = Vec::from_iter(
            splits[..63].iter().map(|members| split(*members).unwrap().map(|team| team.as_raw())),
        );
        fails(split(splits[63]), ErrorKind::OutOfMemory, "all of SHMEM's 63");
        assert_eq!(split(splits[62]).unwrap().map(|team| team.as_raw()), handles[62]);
        assert!(
            handles.iter().zip(1..).all(|(handle, expected)| handle.is_none_or(|handle| handle == expected))
        );
        shmem.finalize().unwrap();
    });
}
