"""Compressing pages, from words that most of them hold, so that one fits into a QR code."""

import zlib

from tallybones.rules.refusal import Refusal

# Preset dictionaries for zlib. They need not match today's records. Packed data names its own by
# a checksum, so each must stay for as long as a page that was packed with it may be read.
_VERSION_1 = (
    b'"attributes":[{"name":"","value":"rank":"apprentice","wounds":"fatigue":"none","sof/versus",'
    b'"vanilla":"flavoured":"ops":"static":"front":"split":"base":"monster/attack","defender":'
    b'"board":{"table":{"members":["switched":"fight":{"order":["turn":"seats":{"figures":[{"face":'
    b'{"concentration":1,"foe_tn":"seat":"foe"},"hurt":true},"ask":"#/rbf/defend?who=&attacker='
    b'&defence=dodge&tn=&damage=1d6"effects":[["play.rbf.effects.Hurt",{"through_armour":true}]]'
    b'{"version":1,"page":{"n":"character":{"id":"","game":"rbf","name":"","sheet":{"skills":[{'
    b'"name":"","level":1,"kind":"professional"},{"kind":"combat"},"kind":"arcane"}],"dodge":'
    b'"meditation":"resilience":"hp":{"now":15,"full":15},"ep":{"now":0,"full":0},"armour":1,'
    b'"weapons":[{"name":"","skill":"","damage":"1d8"}],"spells":[{"name":"lineage":"seat":"party"}'
    b',"rolls":[{"serial":1,"edition":1,"entry":{"id":"","time":"route":"rbf/check","title":"",'
    b'"report":{"outcome":"success","verdict":"Success","tone":"good","detail":" against TN over",'
    b'failure Failure"rows":[{"sides":8,"faces":[],"marks":"label":"Damage"}],"working":[": dice '
    b'"],"effects":["Sent on to "]},"given":{},"who":"","parties":["fight":"","round":1}}],'
    b'"rolled":1,"seen":{"letters":[{"n":1,"to":"","strike":{"move":{"is":"rbf/check","terms":{'
    b'"skill":"tn":"skill_kind":"combat","hit":{"is":"rbf/damage","weapon":"","target":"},'
    b'"deals":true},"given":{"throws":[{"name":"dice","faces":[]},{"name":"damage_dice","faces":['
    b']}]},"roll":1}}],"receipts":{"":{"n":1,"fates":{"1":"taken"}}}}}"answered"'
)
_VERSION_2 = _VERSION_1 + (
    b'"request":{"address":"#/rbf/defend?who=","is_blow":true},"answers":"undone":true,"stood":'
    b'{"revision":1,"by":"kind":"by-hand","title":"effects":[{"is":"rbf/hurt","who":"hp":"ends":'
    b'{"version":2,"page":{"n":"posts":[{"edition":1,"follows":"rolled":1,"to":["event":{"origin":'
    b'"author":"accounts":{"":{"name":"","lines":["HP \xe2\x88\x92, now "],"notes":["Landed on "],'
    b'"landed":true}},"content":{"ruled":{"by":""},"kind":"roll","who":"","keepers":{"":""},"roll":'
    b'{"id":"","time":0,"route":"rbf/check","otherwise":["Nothing lost"]},"move":{"is":"rbf/check",'
)
_BY_CHECKSUM = {zlib.adler32(words).to_bytes(4): words for words in (_VERSION_1, _VERSION_2)}


def deflated(data: bytes) -> bytes:
    packer = zlib.compressobj(zdict=_VERSION_2)
    return packer.compress(data) + packer.flush()


def inflated(data: bytes, most: int, name: str) -> str:
    unpacker = zlib.decompressobj(zdict=_BY_CHECKSUM.get(data[2:6], _VERSION_2))
    try:
        text = unpacker.decompress(data, most).decode()
    except (zlib.error, UnicodeDecodeError):
        raise Refusal(name, "is damaged.") from None
    if not unpacker.eof:
        raise Refusal(name, "is cut off, or too big.")
    return text
