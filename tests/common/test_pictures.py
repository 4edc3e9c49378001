from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from worldwright.common.pictures import write_png_quickly


@given(st.integers(1, 9), st.integers(1, 9), st.data())
def test_a_quickly_written_png_reads_back_the_same(tmp_path_factory, width, height, data):
    pixels = data.draw(st.binary(min_size=3 * width * height, max_size=3 * width * height))
    write_png_quickly(Image.frombytes("RGB", (width, height), pixels), path := tmp_path_factory.mktemp("png") / "a.png")
    with Image.open(path) as written:
        assert (written.size, written.tobytes()) == ((width, height), pixels)
