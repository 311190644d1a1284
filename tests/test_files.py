from midsentence.files import atomic_path


def test_two_writers_of_one_file_each_publish_it_whole(tmp_path):
    target = tmp_path / ("x" * 255)
    with atomic_path(target) as first:
        first.write_text("the first writer's")
        with atomic_path(target) as second:
            second.write_text("second")
        assert target.read_text() == "second"
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {target: "the first writer's"}
