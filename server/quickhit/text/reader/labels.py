"""What people call their columns."""

import re
import unicodedata

# Within a role, the likelier comes first.
_LABELS = {
    "word": "word headword term text name front vocabulary vocab phrase sentence expression simplified hanzi question "
    "单词 词语 生词 词汇 简体 汉字 短语 句子 單詞 單字 詞語 単語 단어 wort vokabel mot palabra слово",
    "meaning": "meaning trans translation definition back hint gloss answer 释义 中文释义 词义 意思 翻译 解释 含义 "
    "釋義 翻譯 意味 뜻 의미 bedeutung übersetzung sens traduction significado traducción перевод значение",
    "other": "no nr number id index unit lesson level page pos partofspeech tag example note pinyin traditional "
    "phonetic pronunciation ipa usphone ukphone source length date 序号 编号 单元 音标 词性 例句 拼音 繁体 备注",
    "language": "english french german spanish chinese japanese korean russian italian portuguese arabic deutsch "
    "polish dutch turkish greek hindi thai vietnamese ukrainian swedish hebrew persian indonesian latin "
    "englisch français anglais español inglés en zh fr de es 英文 英语 中文 汉语 日本語 英語 한국어 русский",
}
_CLASS_LABELS = {
    "name": "fullname studentname studentsname pupilname pupilsname name displayname student pupil learner "
    "姓名 学生姓名 學生姓名 名字 学生 學生 氏名 名前 이름 성명 schüler élève alumno estudiante фио họvàtên họtên",
    "given": "firstname givenname forename first 名 vorname prénom nombre nome имя",
    "family": "lastname familyname surname last 姓 nachname familienname nom apellido cognome sobrenome фамилия",
}
# What stands above a part of a list, or before it on its line: "Unit 2", "Group B", "第一组".
SECTION = re.compile(
    r"(?i:unit|lesson|chapter|module|week|group|team|table) (?:\d{1,3}|[A-Z])\b"
    r"|第 ?[\d一二三四五六七八九十]{1,3} ?(?:小?[组組]|[单單]元|[课課周章排])"
)


def label_of(cell: str) -> str:
    """Without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell[:40]).lower())


class Labels:
    def __init__(self, labels: dict[str, str]) -> None:
        self._roles = {label: role for role, listed in labels.items() for label in listed.split()}
        self._ranks = {label: rank for rank, label in enumerate(self._roles)}

    def _known(self, cell: str) -> str:
        return label if (label := label_of(cell)) in self._roles else label.removesuffix("s")

    def role(self, cell: str) -> str:
        return self._roles.get(self._known(cell), "")

    def columns(self, role: str, names: list[str]) -> list[int]:
        """Those that have this role, the likeliest first."""
        found = [at for at, name in enumerate(names) if self.role(name) == role]
        return sorted(found, key=lambda at: self._ranks[self._known(names[at])])


OF_WORDS = Labels(_LABELS)
OF_CLASSES = Labels(_CLASS_LABELS)
