from zh_pipeline.runtime.jit import compiled


def double(number):
    return 2 * number


def test_code_is_cached():
    assert compiled()(double).stats.cache_path


def test_code_runs_where_it_cannot_be_cached():
    scope = {}
    exec("def triple(number): return 3 * number", scope)  # no file, so no folder for a cache
    triple = compiled()(scope["triple"])
    assert triple(2) == 6
    assert triple.stats.cache_path is None
