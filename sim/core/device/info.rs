//! What a device is, and its ids. A card's logical and physical ids are the same here.

use super::{BAD_DEVICE, physical_id, visible};
use crate::machine::MACHINE;
use crate::report::unmodelled;
use crate::status::{ACL_INVALID, Out, RT_INVALID, Status, failure, out, put};

fn card_of(device: i32, card: Out<i32>) -> Status {
    let card = out(card)?;
    require!(device >= 0, RT_INVALID, "the id {device} is negative");
    card.write(physical_id(device)? as i32);
    Ok(())
}

fn device_of(card: i32, device: Out<i32>) -> Status {
    let device = out(device)?;
    require!(card >= 0, RT_INVALID, "the id {card} is negative");
    let index = visible().unwrap_or_default().iter().position(|id| *id == card as u32);
    device.write(index.ok_or_else(|| failure(BAD_DEVICE, format!("card {card} is not visible")))? as i32);
    Ok(())
}

api! {
    fn aclrtSetDeviceSatMode(mode: u32) {
        require!(mode <= 1, RT_INVALID, "the overflow mode {mode} is unknown");
        super::current()?;
        // A CPU overflows to infinity, which is mode 1.
        if mode == 0 { Err(unmodelled("saturating arithmetic")) } else { Ok(()) }
    }

    fn aclrtGetDeviceInfo(device: i32, attribute: u32, value: Out<i64>) {
        let (value, chip) = (out(value)?, MACHINE.soc.chip());
        physical_id(device).map_err(|error| failure(RT_INVALID, error.text))?;
        value.write(match attribute {
            1 => chip.ai_cpus,
            101 | 102 => chip.ai_cores,
            201 => 2 * chip.ai_cores,
            301 => chip.memory_bytes as i64,
            302 => chip.l2_bytes,
            // Whether it is a virtual device.
            501 => 0,
            601 => chip.architecture,
            202..=212 | 401..=409 => return Err(unmodelled(&format!("the attribute {attribute}"))),
            _ => return Err(failure(RT_INVALID, format!("the attribute {attribute} is unknown"))),
        });
        Ok(())
    }

    fn aclGetDeviceCapability(device: i32, what: u32, value: Out<i64>) {
        let (value, chip) = (out(value)?, MACHINE.soc.chip());
        visible()?;
        physical_id(device).map_err(|error| failure(ACL_INVALID, error.text))?;
        let answer = [chip.ai_cores, 2 * chip.ai_cores, chip.l2_bytes].get(what as usize).copied();
        value.write(answer.ok_or_else(|| failure(ACL_INVALID, format!("the capability {what} is unknown")))?);
        Ok(())
    }

    fn aclrtDeviceGetUuid(device: i32, uuid: Out<[u8; 16]>) {
        let (uuid, mut bytes) = (out(uuid)?, *b"ascend-sim\0\0\0\0\0\0");
        bytes[12..].copy_from_slice(&physical_id(device)?.to_be_bytes());
        uuid.write(bytes);
        Ok(())
    }

    fn aclrtDeviceGetBareTgid(id: Out<i32>) {
        put(id, bare_tgid())
    }

    fn aclrtGetLogicDevIdByUserDevId(device: i32, card: Out<i32>) {
        card_of(device, card)
    }

    fn aclrtGetUserDevIdByLogicDevId(card: i32, device: Out<i32>) {
        device_of(card, device)
    }

    fn aclrtGetPhyDevIdByUserDevId(device: i32, card: Out<i32>) {
        card_of(device, card)
    }

    fn aclrtGetUserDevIdByPhyDevId(card: i32, device: Out<i32>) {
        device_of(card, device)
    }

    // Despite their names, these two take and give user ids.
    fn aclrtGetPhyDevIdByLogicDevId(device: i32, card: Out<i32>) {
        card_of(device, card)
    }

    fn aclrtGetLogicDevIdByPhyDevId(card: i32, device: Out<i32>) {
        device_of(card, device)
    }
}

/// The process's id to the driver. As in a container, it is not what `getpid` gives.
pub fn bare_tgid() -> i32 {
    const ABOVE_EVERY_PID: i32 = 1 << 22;
    std::process::id() as i32 + ABOVE_EVERY_PID
}
