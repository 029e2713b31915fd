"""Registries in the manner of the deployed market's, at each stage of its history."""

from .support import write

BEFORE = {"OFFER": 3401, "CLAIM": 3402, "RESULT": 3403, "FEEDBACK": 3404, "AWARD": 3405}
SPLIT = BEFORE | {"ACCEPT": 3406}
RENAMED = SPLIT | {"REJECT": 3407}


def core(kinds):
    constants = "".join(
        f"pub const JOB_{message}_KIND: u16 = {kind};\n" for message, kind in kinds.items()
    )
    return write(
        "core/kinds.rs",
        f"""//! One day: pub const JOB_ACCEPT_KIND: u16 = 3406;
pub const JOB_RECEIPT_KIND: u16 = 3400;
{constants}pub const SELLER_HEARTBEAT_KIND: u16 = 30340;

#[cfg(test)]
mod checks {{
    const JOB_ACCEPT_KIND: u16 = 3406;
    const JOB_AWARD_KIND: u16 = 1;
}}
""",
    )


def web(name, kinds, namespace="mobee", forgotten=None):
    constants = "".join(f"export const {message} = {kind};\n" for message, kind in kinds.items())
    listed = ", ".join(message for message in kinds if message != forgotten)
    typed = ": readonly number[]" if name.endswith(".ts") else ""
    return write(
        name,
        f"""export const PROFILE = 0;
{constants}export const RECEIPT = 3400;
export const HANDLER = 31990;
export const HEARTBEAT = 30340;
export const {namespace.upper()}_TAG = "{namespace}";
export const SELF_TRADE_TAG = "self-trade";
export const {namespace.upper()}_TAGGED_KINDS{typed} = Object.freeze([
  {listed}, /* ACCEPT, */ RECEIPT, HEARTBEAT,
]);
export const UNTAGGED_KINDS = Object.freeze([HANDLER]);
export const ADDRESSABLE_KINDS = Object.freeze([HEARTBEAT]);
export const REPLACEABLE_KINDS = Object.freeze([PROFILE]);
export const TRADE_STAGES = Object.freeze({{ [OFFER]: "offer", [AWARD]: "award" }});
export const KIND_LABELS = Object.freeze({{ [PROFILE]: "profile", [CLAIM]: "claim" }});
""",
    )


def relay(kinds):
    constants = "".join(
        f"const KIND_MOBEE_TRADE_{message}: u32 = {kind};\n" for message, kind in kinds.items()
    )
    others = "".join(
        f"const KIND_CHAT_{number}: u32 = {40000 + number};\n" for number in range(300)
    )
    return write(
        "relay/ingest.rs",
        f"""use relay_core::kind::{{KIND_PROFILE, KIND_PRODUCT_FEEDBACK, KIND_JOB_REJECT}};
pub use relay_core::Result;
const KIND_MOBEE_JOB_RECEIPT: u32 = 3400;
const KIND_MOBEE_JOB_OFFER: u32 = 5109;
const KIND_MOBEE_JOB_RESULT: u32 = 6109;
const KIND_MOBEE_JOB_FEEDBACK: u32 = 7000;
{constants}const KIND_MOBEE_SELLER_HEARTBEAT: u32 = 30340;
const KIND_MOBEE_NIP89_HANDLER: u32 = 31990;
const KIND_MOBEE_DM_RELAY_LIST: u32 = 10050;
const KIND_BADGE_AWARD: u32 = 8;
const KIND_ZAP_RECEIPT: u32 = 9735;
const KIND_JOB_RESULT: u32 = 6000;
const KIND_JOB_FEEDBACK: u32 = 7000;
const KIND_CALL_OFFER: u32 = 25050;
const KIND_CALL_REJECT: u32 = 25054;
const KIND_HEARTBEAT: u32 = 20001;
const HEARTBEAT_SECONDS: u64 = 30;
const ACCEPT_TIMEOUT_MS: u64 = 3406;
const MAX_RESULT_BYTES: usize = 256 * 1024;
const VERSION: &str = env!("CARGO_PKG_VERSION");
const ACCEPT: &str = "application/nostr+json";
const P_TAGGED_KINDS: &[u32] = &[1059];
const ALLOWED_KINDS: &[u32] = &[KIND_PROFILE, KIND_CHAT_1];
enum Verdict {{ Accept, Reject }}
enum Action {{ Accept = 1, Reject = 2 }}
{others}
fn admitted(kind: u32) -> bool {{
    const KIND_MOBEE_TRADE_REJECT: u32 = 1;
    matches!(kind, KIND_PROFILE | KIND_MOBEE_TRADE_OFFER)
}}
""",
    )
