from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import InputError
from rankscope.scheduling.serving.config import Batching, parse_config, read_config
from rankscope.scheduling.serving.editing import edited_text, save_config

CAPTIONER = """name: "captioner"  backend: "npu_ge"  max_batch_size: 16  # 注释 { stays
input [ { name: "a#b}" dims: [ 3 ] reshape { shape: [ ] } } ]
instance_group [ { count: 3 } ]
dynamic_batching { preferred_batch_size: [ 8, 16 ] max_queue_delay_microseconds: 2000 }
parameters { key: "device_ids" value { string_value: "0,3" } }
parameters { key: "instance_exec_blocks" value { string_value: "2" } }
"""
LAYOUTS = [
    CAPTIONER,
    CAPTIONER.replace("\n", "\r\n").rstrip(),
    'backend: "npu_ge", parameters: [{key: "device_exec_blocks", value: {string_value: "" "8"}}];# end',
    "max_batch_size: 4\ninstance_group [\n  { count: 1 gpus: 0 gpus: 1 }, # first\n  { gpus: [2] }\n]",
    "instance_group < count: 2 >\ninstance_group { passive: true }\ninstance_group { kind: KIND_CPU }",
    "max_batch_size: 8 dynamic_batching {\n  preferred_batch_size: 2,\n  preferred_batch_size: 4\n}\ninstance_group []",
]


def config_of(text):
    return parse_config(Path("config.pbtxt"), text)


def test_ge_derives_its_slots_from_the_callers():
    config = config_of(CAPTIONER)
    assert (config.slots, config.callers, config.slots_per_job) == (((0, 3), (3, 3)), 3, 2)
    assert (config.batching, config.merges, config.advice()) == (Batching((8, 16), 2000), True, [])


def test_ge_callers_can_outnumber_slots_and_cards_can_be_unknown():
    config = config_of(LAYOUTS[2] + "\ninstance_group { count: 64 }")
    assert (config.size, config.callers, config.cards_known) == (8, 64, False)
    assert config.resized(2, 4).callers == 64


def test_ge_merges_with_tritons_default_preferred_size_but_not_with_variable_outputs():
    assert config_of(CAPTIONER.replace("preferred_batch_size: [ 8, 16 ]", "")).merges
    assert "one by one" in config_of(CAPTIONER + "output { dims: [ -1, 4 ] }").advice()[0]


@pytest.mark.parametrize(
    ("text", "slots", "known"),
    [
        ('name: "a"', ((0, 1),), False),
        ("instance_group [{count: 2 gpus: [1, 3]}, {gpus: 3}, {count: 9 passive: true}]", ((1, 2), (3, 3)), True),
        ('backend: "onnxruntime" instance_group { kind: KIND_CPU }', ((0, 2),), True),
    ],
)
def test_other_backends_have_a_slot_for_each_instance(text, slots, known):
    config = config_of(text)
    assert (config.slots, config.callers, config.cards_known) == (slots, config.size, known)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "no fields"),
        ('name: "a"\nmax_batch_size: many', "line 2: not a valid config"),
        ('name: "a"\ninstance_group { count: 1', "not a valid config"),
        ('name: "a"\nmax_batch_size: ${size}', "line 2: a template placeholder"),
        ('name: "a"\ninstance_group { cont: 4 }', "line 2: cont: unknown key; did you mean count"),
        ('platform: "ensemble"', "no pool of its own"),
        ("max_batch_size: 4\ndynamic_batching { preferred_batch_size: 8 }", "line 2: dynamic_batching: A preferred"),
        ("instance_group { count: -2 }", "out of range"),
        (CAPTIONER.replace("0,3", "${cards}"), "line 5: device_ids"),
        (CAPTIONER + 'parameters { key: "device_exec_blocks" value { string_value: "0" } }', "line 7"),
        ("a {" * 500, "nested too deeply"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_config_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=rf"config\.pbtxt.*{message}"):
        config_of(text)


def test_saving_changes_only_what_was_edited(tmp_path):
    config = config_of(CAPTIONER)
    assert edited_text(config) == CAPTIONER
    save_config(config.resized(3, 4), tmp_path / "config.pbtxt")
    expected = CAPTIONER.replace("count: 3", "count: 6").replace('"0,3"', '"0,3,1"')
    added = 'parameters { key: "device_exec_blocks" value: { string_value: "4" } }\n'
    assert (tmp_path / "config.pbtxt").read_text(encoding="utf-8") == expected + added


batchings = st.none() | st.builds(Batching, st.sampled_from([(), (2,), (2, 4)]), st.sampled_from([0, 1500]))


@given(st.sampled_from(LAYOUTS), st.integers(1, 5), st.integers(2, 5), batchings)
def test_any_edit_of_any_layout_reads_back(text, cards, slots, batching):
    wanted = replace(config_of(text).resized(cards, slots), max_batch=32, batching=batching)
    assert config_of(edited_text(wanted)) == wanted


def test_real_configs_open_and_survive_an_edit(shared_data):
    paths = [path for path in (shared_data / "serving").glob("*.pbtxt") if "ensemble" not in path.name]
    assert paths
    for config in map(read_config, paths):
        wanted = config.resized(1 if config.on_cpu else 3, 5)
        text = edited_text(wanted)
        assert config_of(text) == wanted
        assert text.count("#") == config.text.count("#")
    resnet = read_config(shared_data / "serving" / "ge_resnet.config.pbtxt")
    assert resnet.slots == ((4, 1), (5, 1))
    assert "At most 1 of the 2" in resnet.advice()[0]


@pytest.mark.parametrize("newline", ["\r", "\r\n"])
def test_a_comment_ends_at_any_line_ending(tmp_path, newline):
    (path := tmp_path / "config.pbtxt").write_bytes(f"name: 'm' # note{newline}max_batch_size: 4{newline}".encode())
    assert read_config(path).max_batch == 4
