"""Every folder of the data: where it comes from, and what builds it."""

from recipes.english.download import ami, dialogues, evaluation, intents, propbank, rev, talk, text, treebanks
from recipes.english.download.folder import Folder
from recipes.english.download.snapshot import Upstream

EWT = Upstream(repository="UniversalDependencies/UD_English-EWT", commit="15d613d8447b3478787d4c278730a1e48a945efb")
GUM = Upstream(repository="UniversalDependencies/UD_English-GUM", commit="afb41ee9bca57991125814fa04d96a0e61470c8b")
GUM_CORPUS = Upstream(repository="amir-zeldes/gum", commit="72ce5ac14978a324c2fd18d49484e65292cbe316")
CHILDES = Upstream(
    repository="UniversalDependencies/UD_English-CHILDES", commit="1036d3e0348f4a3c867d2951ecc9228c0ca9095f"
)
ATIS = Upstream(repository="UniversalDependencies/UD_English-Atis", commit="d1b43fe134cae17f65147e69accdf57c521d8af8")
ESLSPOK = Upstream(
    repository="UniversalDependencies/UD_English-ESLSpok", commit="51b8a8e38db85e82cca9887d72f0de6e859b052f"
)
RHAPSODIE = Upstream(
    repository="UniversalDependencies/UD_French-Rhapsodie", commit="e638b8136977e5ddd9c49ac0b99cc56b7216db33"
)
PROPBANK = Upstream(repository="propbank/propbank-release", commit="4abade0b53ce4a181e1d98b3518101c1a44d395a")
FRAMES = Upstream(repository="propbank/propbank-frames", commit="c66e0ccf28b53f00051b187db83e937b5bee2e32")
MASC = Upstream(repository="oanc/masc", commit="7a718b01af317f7ed8e330b0edd8db30c162da24")
NLTK_DATA = Upstream(repository="nltk/nltk_data", commit="5db857e6f7df11eabb5e5665836db9ec8df07e28")
AMI = Upstream(repository="ColingPaper2018/DialogueAct-Tagger", commit="4307e9899ed9058e80d0861530de124d4f134317")
REV = Upstream(repository="revdotcom/speech-datasets", commit="2f1a8f00bc2bd72e57a459c7ac8dae4041e3e078")
DISFL_QA = Upstream(repository="google-research-datasets/Disfl-QA", commit="1f0c16171c77b3d3408be92c485f11b8998a9189")
SGD = Upstream(
    repository="google-research-datasets/dstc8-schema-guided-dialogue",
    commit="e852981ae34990f4358979625854259302feaa78",
)
POLYAI = Upstream(repository="PolyAI-LDN/task-specific-datasets", commit="57ec275d8078af65b7731c2a98be812d844a6d6b")
EVI = Upstream(repository="PolyAI-LDN/evi-paper", commit="b767beeb029211cbfd9d4dc28932a13110b54735")
SLURP = Upstream(repository="pswietojanski/slurp", commit="8eb16545762be97ace75334109d73824217311f1")
PRIMOCK = Upstream(repository="babylonhealth/primock57", commit="cd2ac707ad03cb4d2531f4ec6b90c659bf4357c5")
RECOGNIZERS = Upstream(repository="microsoft/Recognizers-Text", commit="90e968ea44dc8fda3f2e1c3e4b20aa233817488d")
NEMO = Upstream(repository="NVIDIA/NeMo-text-processing", commit="1f1263579fe57ba7ed783cad3dddee710fcc5064")
TOPICAL_CHAT = Upstream(repository="alexa/Topical-Chat", commit="7c939229cbcf6f55f6977b341a5a2f2fe982d53f")
CLINC = Upstream(repository="clinc/oos-eval", commit="828f8093932c8fe6ca7936c3d2e52903b1c523de")
TASKMASTER = Upstream(
    repository="google-research-datasets/Taskmaster", commit="d92cb6af3005f1dc09c39e75e7daf4a04905e00b"
)
SNIPS = Upstream(repository="sonos/nlu-benchmark", commit="b86ac7f1577868c42158d0dec77db50956046696")
TOP = Upstream(
    repository="google-research-datasets/Hinglish-TOP-Dataset", commit="fdd3998a6573130659bfa1ce4b1ebe698df2bf3a"
)
CHANGELOG = Upstream(repository="thechangelog/transcripts", commit="44a0e16c5919d332e05de481919fbfca90a2c90b")
ICSI = Upstream(repository="NathanDuran/MRDA-Corpus", commit="58006b32d4e36ca518e365899924cd56035466a2")
PYANNOTE = Upstream(repository="pyannote/pyannote-audio", commit="b749285c5cdd4636b2edc7f766f1352c8dde9369")
SYNTAXGYM = Upstream(repository="cpllab/syntactic-generalization", commit="43f1f86b746254406dafc89bd17b9d4976607ef6")
SAP = Upstream(repository="caplabnyu/sapbenchmark", commit="15e61066d510b5349e17740e6488c976abc3e1ac")
SLOG = Upstream(repository="bingzhilee/SLOG", commit="1c55df85006d58b842520c79dcb8e1b43df2836f")

FOLDERS = (
    Folder(name="ud-ewt", upstreams=[EWT], build=treebanks.ewt),
    Folder(name="ud-gum-open", upstreams=[GUM, GUM_CORPUS], build=treebanks.open_gum),
    Folder(name="ud-childes", upstreams=[CHILDES], build=treebanks.childes),
    Folder(name="ud-atis", upstreams=[ATIS], build=treebanks.released),
    Folder(name="ud-eslspok", upstreams=[ESLSPOK], build=treebanks.released),
    Folder(name="ud-fr-rhapsodie", upstreams=[RHAPSODIE], build=treebanks.released),
    Folder(name="propbank-ewt", upstreams=[PROPBANK], build=propbank.ewt_skeletons),
    Folder(name="propbank-frames", upstreams=[FRAMES], build=propbank.frames),
    Folder(name="masc-propbank", upstreams=[PROPBANK, MASC, NLTK_DATA], build=propbank.masc),
    Folder(name="ami", upstreams=[AMI], build=ami.annotations),
    Folder(name="icsi", upstreams=[ICSI], build=talk.icsi),
    Folder(name="podcasts", upstreams=[CHANGELOG], build=talk.podcasts),
    Folder(name="rev16", upstreams=[REV], build=rev.podcasts),
    Folder(name="disfl-qa", upstreams=[DISFL_QA], build=dialogues.disfl_qa),
    Folder(name="sgd-dialogues", upstreams=[SGD], build=dialogues.sgd_dialogues),
    Folder(name="sgd-x", upstreams=[SGD], build=intents.sgd_x),
    Folder(name="intents", upstreams=[SNIPS, CLINC, TOP], build=intents.intents),
    Folder(name="polyai", upstreams=[POLYAI], build=dialogues.polyai),
    Folder(name="evi", upstreams=[EVI], build=dialogues.evi),
    Folder(name="earnings21-entities", upstreams=[REV], build=rev.earnings_entities),
    Folder(name="slurp-slots", upstreams=[SLURP], build=dialogues.slurp_slots),
    Folder(name="primock57-times", upstreams=[PRIMOCK], build=dialogues.primock_times),
    Folder(name="value-specs", upstreams=[RECOGNIZERS, NEMO], build=dialogues.value_specs),
    Folder(name="text/sgd", upstreams=[SGD], build=text.sgd),
    Folder(name="text/earnings", upstreams=[REV], build=rev.earnings_text),
    Folder(name="text/topical-chat", upstreams=[TOPICAL_CHAT], build=text.topical_chat),
    Folder(name="text/slurp", upstreams=[SLURP], build=text.slurp),
    Folder(name="text/clinc150", upstreams=[CLINC], build=text.clinc),
    Folder(name="text/taskmaster4", upstreams=[TASKMASTER], build=text.taskmaster),
    Folder(name="text/snips", upstreams=[SNIPS], build=text.snips),
    Folder(name="text/primock57", upstreams=[PRIMOCK], build=text.primock),
    Folder(name="ami-audio", upstreams=[PYANNOTE, AMI], build=ami.clips),
    Folder(name="ami-summaries", upstreams=[AMI], build=ami.summaries),
    Folder(name="syntaxgym", upstreams=[SYNTAXGYM], build=evaluation.syntaxgym),
    Folder(name="sap", upstreams=[SAP], build=evaluation.sap),
    Folder(name="slog", upstreams=[SLOG], build=evaluation.slog),
)
