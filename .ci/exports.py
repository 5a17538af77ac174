"""Holds what each simulated library exports to the recorded binary interface, release by release.

Usage: python3 .ci/exports.py TABLES_DIR, in the checkout.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

RELEASES = [("8.5", "1.0.1"), ("9.0", "1.3.0"), ("9.1", "1.5.1"), ("9.2", "master")]
MICROCONTROLLERS = """aclrtCreateStreamConfigHandle aclrtCreateStreamV2 aclrtDestroyStreamConfigHandle aclrtProcessHostFunc
    aclrtSetStreamConfigOpt aclrtSubscribeHostFunc aclrtUnSubscribeHostFunc"""


class Function(TypedDict):
    name: str
    header: str
    releases: list[str]


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def expected(rows: list[Function], cann: str, shmem: str) -> dict[str, set[str]]:
    """By library. What is not by header is from the vendor's build files and sources."""

    def declared(release: str, headers: str) -> set[str]:
        return {row["name"] for row in rows if release in row["releases"] and re.match(headers, row["header"])}

    runtime, profiler = declared(cann, "acl/acl_(rt|base)"), declared(cann, "acl/acl_prof")
    hccl, on_device = declared(cann, r"hccl/hccl(_mc2)?\.h"), declared(cann, "hccl/hccl_sym_win")
    hcomm = declared(cann, "hccl/|hcomm/") - hccl - on_device
    if cann == "8.5":
        hcomm.remove("HcommReadReduceOnThread")
    else:
        hcomm.add("HcommChannelGetNotifyNum")
        hccl |= declared(cann, "hccl/hccl_(comm|res|rank_graph|channel)") if cann == "9.0" else {"HcclBarrier"}
    return {
        "libacl_rt.so": runtime - set(MICROCONTROLLERS.split()),
        "libascendcl.so": runtime | profiler,
        "libmsprofiler.so": profiler,
        "libplatform.so": declared(cann, "acl/acl_platform"),
        "libnnopbase.so": declared(cann, "aclnn/"),
        "libopapi.so": declared(cann, "aclnnop/"),
        "libopapi_math.so": declared(cann, "aclnnop/"),
        "libhccl.so": hccl,
        "libhcomm.so": hcomm,
        "libascendc_runtime.so": on_device,
        "libshmem.so": declared(shmem, "host/") | {"g_state", "g_state_host"},
    }


def exported(library: Path) -> set[str]:
    return {line.split()[-1] for line in output("nm", "--quiet", "-D", "--defined-only", library).splitlines()}


def count_faults(rows: list[Function], cann: str, shmem: str) -> int:
    machine = ["cargo", "ascend", "sim", "--release", cann, "--shmem-release", shmem]
    root = Path(output(*machine, "--", "printenv", "ASCEND_HOME_PATH").rstrip("\n"))
    recorded, wanted, faults = {row["name"] for row in rows}, expected(rows, cann, shmem), 0
    found = {library.name: exported(library) for library in root.rglob("lib*.so")}
    # The core has no counterpart.
    del found["libascend_sim.so"]
    # The tables record only some operators, and not which functions have stubs.
    unrecorded = {name for name in found["libopapi.so"] - recorded if name.startswith("aclnn")}
    if cann >= "9.1":
        wanted["libhccl_compat.so"] = found.get("libhccl_compat.so", set()) & recorded | {"HcclGroupStatusGet"}
    for library in sorted(wanted.keys() | found.keys()):
        has = found.get(library, set()) - (unrecorded if library.startswith("libopapi") else set())
        should = wanted.get(library, set())
        for problem, names in [("lacks", should - has), ("should not have", has - should)]:
            if names:
                faults += len(names)
                print(f"{cann} and {shmem}: {library} {problem} {' '.join(sorted(names))}")
    print(f"{cann} and {shmem}: {sum(map(len, wanted.values()))} exports of {len(found)} libraries compared")
    return faults


def main() -> None:
    rows = [json.loads(line) for table in Path(sys.argv[1]).glob("*.jsonl") for line in table.read_text().splitlines()]
    functions = [row for row in rows if row["kind"] == "fn" and not row.get("inline")]
    faults = sum(count_faults(functions, cann, shmem) for cann, shmem in RELEASES)
    sys.exit(f"{faults} faults" if faults else 0)


if __name__ == "__main__":
    main()
