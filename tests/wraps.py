"""Gift wraps, made layer by layer with nostr-sdk's NIP-44, so that any layer can be wrong."""

import nostr_sdk

from tools.drafts import Draft, Key, compact

ONCE = Key(99)


def encrypted(text, sender, recipient):
    secret = nostr_sdk.SecretKey.parse(sender.secret)
    public = nostr_sdk.PublicKey.parse(recipient.pubkey)
    return nostr_sdk.nip44_encrypt(secret, public, text, nostr_sdk.Nip44Version.V2)


def unchanged(layer):
    return layer


def wrap(text, sender, recipient, *, rumor=unchanged, rumor_json=unchanged, seal=unchanged):
    """The wrap, as a draft. Each keyword is a function that alters that layer."""
    to, when = [["p", recipient.pubkey]], 1785000000
    unsigned = rumor(Draft(sender, when, 14, to, text)).signed()
    del unsigned["sig"]
    inside = encrypted(rumor_json(compact(unsigned)), sender, recipient)
    sealed = seal(Draft(sender, when, 13, [], inside))
    return Draft(ONCE, when, 1059, to, encrypted(sealed.json(), ONCE, recipient))
