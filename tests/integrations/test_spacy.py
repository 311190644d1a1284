import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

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


@pytest.mark.filterwarnings("ignore:.*W101")
def test_roles_keep_their_verbs_when_docs_are_joined(nlp):
    docs = list(nlp.pipe(["we ate the cake", "we hid the key", "the dog that we fed barked"]))
    joined = Doc.from_docs(docs)
    assert {"eat", "hide", "feed", "bark"} == {verb for verb, *_ in roles(joined)}
    assert roles(joined) == {role for doc in docs for role in roles(doc)}


def test_a_docbin_is_read_without_the_component(nlp, tmp_path):
    DocBin(docs=[nlp("we hid the key")], store_user_data=True).to_disk(tmp_path / "a.spacy")
    program = "import spacy; (d,) = spacy.tokens.DocBin().from_disk('a.spacy').get_docs(spacy.blank('en').vocab)"
    program += "; print(d.spans['roles'][1]._.action.label_, d._.midsentence[0]['text'])"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout == "hide we hid the key\n", done.stderr


def test_an_action_says_whether_it_is_negated(nlp):
    doc = nlp("we did not eat the cake")
    assert doc.spans["roles"][0]._.action._.midsentence["negated"] is True
    assert (doc[:2]._.action, doc[:2]._.midsentence, doc[:2]._.midsentence_value) == (None, {}, None)


@pytest.mark.filterwarnings("ignore:.*W101")
def test_values_corrections_and_status_survive_joining_and_saving(nlp):
    joined = Doc.from_docs([nlp("Hello."), nlp("Send twenty dollars, no sorry, fifty dollars to my sister.")])
    (doc,) = DocBin().from_bytes(DocBin(docs=[joined]).to_bytes()).get_docs(spacy.blank("en").vocab)
    (value,), (correction,), (action,) = (doc.spans[name] for name in ("values", "corrections", "actions"))
    assert (value.text, value.label_, value.kb_id_) == ("fifty dollars", "money", "USD")
    assert value._.midsentence_value.resolve() == 50
    assert (correction.text, correction.label_, correction.kb_id_) == ("twenty dollars", "replace", "fifty dollars")
    assert action._.midsentence["status"] == "request"
