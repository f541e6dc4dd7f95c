"""What one link leaves in the record: a claim, a note for later claims, or both."""

from dataclasses import replace

from verify.reader.parsing.syntax import Chain
from verify.reader.parsing.units import mentions_of
from verify.reader.recording.record import Record, context_of
from verify.reader.roles.extraction import note_of_optimum, notes_of_distribution
from verify.reader.roles.links import IN_PASSING, Casting, as_equation
from verify.reader.roles.notes import Note


def record_link(record: Record, chain: Chain, number: int, casting: Casting, model: Note) -> None:
    link = chain.link(number)
    link = as_equation(link) if casting.role == "equation" else link
    for implied in (*note_of_optimum(link, model), *notes_of_distribution(link, model)):
        record.enter(implied)
    if casting.role == "unchecked":
        record.unchecked(link.at, casting.reason)
        if casting.reason == IN_PASSING:
            record.remark(mentions_of(link), link.at)
        return
    if casting.role is None:
        record.claim(chain, number, casting)
    if casting.may_be_a_condition:
        record.remark(mentions_of(link), link.at)
    note = _note_of(record, chain, link, casting, model)
    if note and casting.role:
        record.report(context_of(note))
    is_only_a_step = note and note.role == "update" and not (note.head and note.head.is_recurrence)
    if note is None or is_only_a_step or record.is_a_citation(note):
        record.mention(link)
    else:
        record.enter(note)


def _note_of(
    record: Record, chain: Chain, link: Chain, casting: Casting, model: Note
) -> Note | None:
    role = casting.role or casting.lasts_as
    if role is None:
        return None
    note = replace(model, role=role, node=link, place=record.place(), is_let=False, qualifiers=())
    note = replace(note, standing="stated" if link.relations == "≔" else "cued")
    if casting.is_local:
        return replace(note, reach="sentence", is_pointwise=True)
    if record.regions.innermost == "assumption":
        return replace(note, standing="stated")
    if role == "hypothesis" and model.reach == "region":
        return replace(note, standing="passing", is_unproved=casting.role is None)
    if casting.role is None or (role == "definition" and not mentions_of(link.sides[1])):
        guess = f"the formula of {link.at.position} is taken as given"
        note = replace(note, guess=guess, is_unproved=casting.role is None)
    if role != "definition":
        return note
    is_a_result = any("hat" in key or "*" in key for key in note.subjects)
    if record.regions.innermost == "theorem" and is_a_result and link.relations == "=":
        note = replace(note, reach="statement")
    if len(chain.signs) > 1 and set(chain.relations) <= set("=≔"):
        ends = (chain.sides[0], chain.sides[-1])
        note = replace(note, worked_out=Chain(chain.signs[-1], ends, chain.signs[-1:]))
    return note
