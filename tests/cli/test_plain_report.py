def test_class_names_that_look_alike_are_pointed_out(run, tmp_path):
    (tmp_path / "t.csv").write_text("u,v,kind\n1.5,2,Yes\n3,4,yes.\n5,1,no\n")
    assert "“Yes” and “yes.” count as different classes." in run("fit", "t.csv").out
    assert "different classes" not in run("fit", "corner.csv").out
