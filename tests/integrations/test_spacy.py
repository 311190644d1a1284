import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc

TEXT = "The baker, um, didn't give  her sister the cake."


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("midsentence")
    return pipeline


def roles(doc):
    return {(span._.action.label_, span.label_, span.kb_id_, span.text) for span in doc.spans["roles"]}


def test_roles_are_spans_that_know_their_verb(nlp, english):
    doc = nlp(TEXT)
    assert {("give", "agent", "ARG0", "The baker"), ("give", "recipient", "ARG2", "her sister")} <= roles(doc)
    assert [(span.text, span.label_) for span in doc.spans["disfluencies"]] == [("um", "filler")]
    assert doc._.midsentence == [utterance.to_dict() for utterance in english.parse(TEXT)]


def test_docs_can_be_piped_and_saved_and_the_pipeline_pickled(nlp):
    empty, doc = pickle.loads(pickle.dumps(nlp)).pipe(["", TEXT])
    assert roles(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == roles(nlp(TEXT))
    assert roles(empty) == set()


def test_spacy_finds_the_component_with_no_import():
    program = "import spacy; n = spacy.blank('en'); n.add_pipe('midsentence'); d = n('we left')"
    program += "; print(d.spans['roles'][0])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "we\n"
