import pytest
from worldwright.common.files import fingerprint, remove, sha256_of_file, staged, write_json, write_text


def test_json_is_written_as_indented_utf8(tmp_path):
    write_json(tmp_path / "new/a.json", {"name": "木箱"})
    assert (tmp_path / "new/a.json").read_bytes() == '{\n  "name": "木箱"\n}\n'.encode()


def test_an_interrupted_write_leaves_the_old_content(tmp_path):
    def write_half(path):
        with staged(path) as draft:
            draft.write_text("ne")
            raise KeyboardInterrupt

    write_text(tmp_path / "a.txt", "old")
    with pytest.raises(KeyboardInterrupt):
        write_half(tmp_path / "a.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_folder_appears_only_when_it_is_whole(tmp_path):
    with staged(tmp_path / "views") as draft:
        write_text(draft / "a.txt", "a")
        assert not (tmp_path / "views").exists()
    assert (tmp_path / "views/a.txt").read_text() == "a"


def test_a_name_that_is_not_unicode_can_still_be_written(tmp_path):
    write_text(tmp_path / "a.txt", "caf\udce9")
    assert (tmp_path / "a.txt").read_bytes() == b"caf\\udce9"


def test_removing_a_link_spares_what_it_leads_to(tmp_path):
    write_text(tmp_path / "kept/a.txt", "a")
    (tmp_path / "link").symlink_to(tmp_path / "kept")
    remove(tmp_path / "link")
    remove(tmp_path / "never there")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.txt", "kept"]


def test_hashes(tmp_path):
    write_text(tmp_path / "a.txt", "abc")
    assert sha256_of_file(tmp_path / "a.txt") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert fingerprint({"a": 1, "b": 2}) == fingerprint({"b": 2, "a": 1}) != fingerprint({"a": 2, "b": 1})
    assert fingerprint("ab", "c") != fingerprint("a", "bc")
