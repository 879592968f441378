from hookwell.domain.bounded_cache import BoundedCache


def keys_in(cache):
    return "".join(key for key in "abcd" if cache.get(key) is not None)


def test_a_full_cache_evicts_only_the_entry_that_was_stored_longest_ago():
    cache = BoundedCache(3)
    for key in "abcad":
        cache.put(key, 1)
    assert (keys_in(cache), len(cache)) == ("acd", 3)


def test_sizes_count_against_the_capacity_until_their_entries_are_gone():
    cache = BoundedCache(10)
    cache.put("a", 1, size=9)
    cache.put("a", 2, size=4)
    cache.put("b", 1, size=6)
    assert (keys_in(cache), cache.get("a")) == ("ab", 2)
    cache.discard("b")
    cache.discard("b")
    cache.put("c", 1, size=6)
    assert keys_in(cache) == "ac"
    cache.clear()
    cache.put("a", 1, size=5)
    cache.put("d", 1, size=5)
    assert keys_in(cache) == "ad"


def test_an_entry_larger_than_the_capacity_is_kept_alone():
    cache = BoundedCache(10)
    cache.put("a", 1)
    cache.put("b", 1, size=11)
    assert keys_in(cache) == "b"
