import gzip

import labels
import numpy as np
import pytest

from maxent_tag.errors import DataError

SENTENCES = "news\tpaper\t李明去北京。\nlaw\tcode\t不得转让\nreviews\tshop\tiPhone 15 好用\n"
FIRST = """\
# genre = news
# source = paper
# text = 李明去北京。
# confidence = 0.917
1\t李\t_\tPROPN\tNNP\t_\t3\tnsubj\t_\tNE=B-PER|SpaceAfter=No
2\t明\t_\tPROPN\tNNP\t_\t1\tflat:name\t_\tNE=I-PER|SpaceAfter=No
3\t去\t_\tVERB\tVV\t_\t0\troot\t_\tSpaceAfter=No
4\t北京\t_\tPROPN\tNNP\t_\t3\tobj\t_\tNE=B-LOC|SpaceAfter=No
5\t。\t_\tPUNCT\t.\t_\t3\tpunct\t_\tSpaceAfter=No

"""
THIRD = """\
# genre = reviews
# source = shop
# text = iPhone 15 好用
# confidence = 1.000
1\tiPhone\t_\tX\tFW\t_\t3\tnsubj\t_\t_
2\t15\t_\tNUM\tCD\t_\t1\tflat\t_\t_
3\t好用\t_\tADJ\tJJ\t_\t0\troot\t_\tSpaceAfter=No

"""


@pytest.fixture
def folder(tmp_path):
    """The second sentence is not labelled yet."""
    (tmp_path / "sentences.tsv").write_bytes(SENTENCES.encode())
    (tmp_path / "0000000.conllu").write_text(FIRST, "utf-8")
    (tmp_path / "0000001.1-1.tmp").write_text("# genre = law", "utf-8")
    (tmp_path / "0000002.conllu").write_text(THIRD, "utf-8")
    return tmp_path


def packed(folder):
    labels.pack(folder, folder / "sentences.tsv", folder / "labels.npz")
    return folder / "labels.npz"


def test_labels_come_back_as_written_from_gzipped_sentences(folder):
    (folder / "sentences.tsv.gz").write_bytes(gzip.compress(SENTENCES.encode()))
    first, third = labels.join(folder / "sentences.tsv.gz", packed(folder))
    assert labels.conllu(first) + labels.conllu(third) == FIRST + THIRD
    assert first.sentence.names == ["B-PER", "I-PER", "O", "B-LOC", "O"]
    assert (third.genre, third.confidence, third.sentence.spaces) == ("reviews", 1, [" ", " ", ""])


def test_heads_may_be_further_than_a_byte_reaches(tmp_path):
    (tmp_path / "sentences.tsv").write_text("law\tcode\t" + "法" * 300, "utf-8")
    heads = [129] * 128 + [0] + [129] * 171
    rows = [f"{i}\t法\t_\tX\tX\t_\t{head}\tdep\t_\t_\n" for i, head in enumerate(heads, 1)]
    (tmp_path / "0.conllu").write_text("# confidence = 0.5\n" + "".join(rows), "utf-8")
    (only,) = labels.join(tmp_path / "sentences.tsv", packed(tmp_path))
    assert only.sentence.heads == heads


def test_no_text_is_packed(folder):
    with np.load(packed(folder)) as archive:
        content = str([array.tolist() for array in archive.values()])
    assert content.isascii()
    assert "iPhone" not in content


def test_other_sentences_are_refused(folder):
    path = packed(folder)
    (folder / "sentences.tsv").write_bytes(SENTENCES.replace("北京", "南京").encode())
    with pytest.raises(DataError, match="SHA-256"):
        labels.join(folder / "sentences.tsv", path)
    with pytest.raises(DataError, match="sentence 1 of these labels is not among"):
        packed(folder)


def test_a_part_that_was_cut_short_is_refused(folder):
    (folder / "0000002.conllu").write_text(THIRD[:-30], "utf-8")
    with pytest.raises(DataError, match=r"0000002\.conllu: this part is damaged"):
        packed(folder)


def test_the_factual_sentences_are_those_of_encyclopedic_and_news_sources(tmp_path):
    silver = FIRST.replace("paper", "ntrex") + THIRD.replace("shop", "tatoeba")
    (tmp_path / "silver.conllu").write_text(silver, "utf-8")
    path = labels.write_factual(tmp_path / "silver.conllu", tmp_path / "factual.tsv")
    assert path.read_bytes().decode() == "general\tntrex\t李明去北京。\n"
