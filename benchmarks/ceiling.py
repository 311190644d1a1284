"""What distillation and quantisation cost: the teacher, and the bundled weights unquantised, on held-out text.

python benchmarks/ceiling.py DATA WORK
"""

import sys
from pathlib import Path

import torch
from midsentence.training.distillation.teacher import Teacher

from midsentence.annotation import REPARANDUM, Labelled, Sentence
from midsentence.decoding.model import NeuralModel
from midsentence.evaluation.counts import F1, Share
from midsentence.evaluation.figures import whole_figures
from midsentence.runtime.model_file import BUNDLED, read_model
from midsentence.training.distillation.labelling import label
from midsentence.training.export import export, restore
from midsentence.training.loop import share_cores
from recipes.english.corpora.ami import read_ami
from recipes.english.corpora.treebanks import read_ewt


def relabelled(teacher, sentences):
    bare = [Sentence(tuple(Labelled(word.key, word.text) for word in sentence.words)) for sentence in sentences]
    return label(teacher, bare, share_cores())


def teacher_figures(teacher, sentences):
    roles, attachment = F1(), Share()
    for gold, found in zip(sentences, relabelled(teacher, sentences), strict=True):
        for wanted, word in zip(gold.words, found.words, strict=True):
            attachment.add(word.head == wanted.head and word.dep.split(":")[0] == wanted.dep.split(":")[0])
        if any(word.roles is not None for word in gold.words):
            roles.add(*({(word.key, *role) for word in s.words for role in word.roles or ()} for s in (gold, found)))
    return {"role_f1": roles.figure(), "las": attachment.figure()}


def teacher_repair_f1(teacher, sentences):
    repairs = F1()
    for gold, found in zip(sentences, relabelled(teacher, sentences), strict=True):
        repairs.add(*({word.key for word in s.words if word.disfluency == REPARANDUM} for s in (gold, found)))
    return repairs.figure()


def main(data, work):
    held_out, bundled = read_ewt(Path(data), "dev"), read_model(BUNDLED)
    teacher = Teacher(bundled.lexicon.labels).eval()
    teacher.load_state_dict(torch.load(Path(work) / "teacher-roles.weights.pt", weights_only=True))
    unquantised = export(restore(bundled, bundled.lexicon), bundled.lexicon, [], {}, eight_bit=False)
    results = {
        "teacher": teacher_figures(teacher, held_out),
        "unquantised": whole_figures(NeuralModel(unquantised), held_out),
        "bundled": whole_figures(NeuralModel(bundled), held_out),
    }
    for name, figures in results.items():
        print(f"{name}: role F1 {figures['role_f1']:.2f}, LAS {figures['las']:.2f}")
    meetings = read_ami(Path(data), bundled.lexicon.splitter, annotated=True, evaluation=True)
    small = whole_figures(NeuralModel(bundled), meetings)["repair_f1"]
    print(f"repair F1 on AMI's sentences: teacher {teacher_repair_f1(teacher, meetings):.1f}, bundled {small:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
