import gzip

import pytest

from motifprint.errors import InputError
from motifprint.formats.sample_sheet import StudySample, read_sheet

CLEAN = "sample,condition,reads,batch\nA 1,wild type,a.bam,1\nBé,ko,b.bam,2\n"
QUOTED = ('"A 1" "wild type" "a.bam" 1', '"Bé" "ko" "b.bam" 2')
SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "Excel's CSV UTF-8": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "Excel in Europe": "sep=;\n" + CLEAN.replace(",", ";"),
    "old Excel for Mac": CLEAN.replace("\n", "\r"),
    "empty cells around": "My study,,,,\n,,,,\n" + CLEAN.replace("\n", ",,\n") + ",,,,\n",
    "empty first column": "".join(f"\t{line}\n" for line in CLEAN.replace(",", "\t").splitlines()),
    "write.csv": '"","sample","condition","reads","batch"\n'
    '"1","A 1","wild type","a.bam",1\n"2","Bé","ko","b.bam",2',
    "write.table": f'"sample" "condition" "reads" "batch"\n"1" {QUOTED[0]}\n"2" {QUOTED[1]}\n',
    "typed": "#Sample, Condition, Reads, Donor\n\n"
    "A 1, wild type , a.bam, 1\n# C,ko,c.bam,2\nBé, ko, b.bam, 2",
    "more columns": 'note,batch,reads,condition,sample\n"x, y",1,a.bam,wild type,A 1\n,2,b.bam,ko,Bé\n',
    "joined by cat": CLEAN.replace("Bé", "\ufeffsample,condition,reads,batch\nBé"),
}
REFUSED = {
    "": "is empty",
    "chr1\t5\t9\n": "no header with the columns sample and condition",
    "sample,condition\nA,x\nB,y\n": "line 1: the header needs one column 'reads', but has 0",
    CLEAN.replace("batch", "condition"): "needs one column 'condition', but has 2",
    CLEAN.replace("ko", "NA"): "line 3: the cell for 'condition' is empty",
    CLEAN[:-9]: "line 3: the cell for 'reads' is empty",
    CLEAN.replace("ko", "k,o"): "line 3: there are more cells than titles",
    CLEAN.replace("Bé", "A 1"): "line 3: 'A 1' had another condition",
    CLEAN.replace("b.bam", "c.bam"): "line 3: there is no file 'c.bam'",
    CLEAN.replace("b.bam", "b" * 5000): "line 3: there is no file",
    CLEAN.replace("b.bam", "./a.bam"): "copies would look like replicates",
    CLEAN.replace("ko", "wild type"): "fewer than two conditions",
    CLEAN.replace("ko", "Wild type"): "both 'wild type' and 'Wild type'",
    CLEAN.replace("ko", "wild\xa0type"): "Spell it one way",
    CLEAN.replace("ko", '"k\no"'): "line 3: a quote is not closed",
}


@pytest.fixture
def sheet(tmp_path):
    for name in ("a.bam", "b.bam", "b2.bam"):
        (tmp_path / name).touch()

    def write(text, encode=str.encode):
        (tmp_path / "dataset_7.dat").write_bytes(encode(text))
        return tmp_path / "dataset_7.dat"

    return write


@pytest.mark.parametrize("encode", [str.encode, lambda text: gzip.compress(text.encode())])
@pytest.mark.parametrize("text", [CLEAN, *SAME.values()], ids=["clean", *SAME])
def test_sheets_as_they_are_saved(sheet, tmp_path, text, encode):
    samples = read_sheet(sheet(text, encode))
    assert samples == [StudySample("A 1", "wild type", ("1",)), StudySample("Bé", "ko", ("2",))]
    assert [sample.reads for sample in samples] == [[tmp_path / "a.bam"], [tmp_path / "b.bam"]]


@pytest.mark.parametrize(("text", "message"), REFUSED.items(), ids=range(len(REFUSED)))
def test_refusals_name_the_cause(sheet, text, message):
    with pytest.raises(InputError, match=message):
        read_sheet(sheet(text))


def test_excels_unicode_text_is_refused_with_the_remedy(sheet):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_sheet(sheet(CLEAN, lambda text: text.encode("utf-16")))


def test_rows_of_one_sample_are_pooled(sheet):
    samples = read_sheet(sheet(CLEAN + "Bé,ko,b2.bam,2\n"))
    assert [path.name for path in samples[1].reads] == ["b.bam", "b2.bam"]


def test_a_numbered_sample_is_no_comment(sheet):
    assert read_sheet(sheet(CLEAN.replace("A 1", "#1")))[0].name == "#1"


def test_a_path_may_start_from_the_working_folder(sheet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    assert read_sheet(sheet(CLEAN.replace("b.bam", f"{tmp_path.name}/b.bam")))[1].reads[0].exists()


def test_named_files_replace_the_sheets_paths(sheet, tmp_path):
    path, files = sheet(CLEAN.replace(".bam", ".gone")), [tmp_path / "1.dat", tmp_path / "2.dat"]
    assert [sample.reads for sample in read_sheet(path, files, ["Bé", "A 1"])] == [[files[1]], [files[0]]]
    for names, message in (
        (["Bé"], "2 --reads but 1 --names"),
        (["Bé", "C"], "has no sample 'C'"),
        (["Bé", "Bé"], "no file of --reads is named 'A 1'"),
    ):
        with pytest.raises(InputError, match=message):
            read_sheet(path, files, names)
