# Quantize, evaluate and pack a four-layer model on four cards. The commands only print and pause,
# so this runs on any machine with a POSIX shell. Replace them with your own.
version: 1
name: Example plan
cards: 0-3
slots_per_card: 2

tasks:
  - name: calibrate
    command: &work 'echo "$RANKSCOPE_TASK on cards $ASCEND_RT_VISIBLE_DEVICES"; sleep 1'
    locks: [model]
    slots: 4
    cost: 2

  # These lock different modules, so they share a wave; they need more slots than there are, so some wait.
  - {name: attn 0, command: *work, locks: [model.layers.0.self_attn], cost: 3}
  - {name: mlp 0, command: *work, locks: [model.layers.0.mlp], slots: 2, cost: 5}
  - {name: attn 1, command: *work, locks: [model.layers.1.self_attn], cost: 2}
  - {name: mlp 1, command: *work, locks: [model.layers.1.mlp], slots: 2, cost: 4}
  - {name: attn 2, command: *work, locks: [model.layers.2.self_attn], cost: 3}
  - {name: mlp 2, command: *work, locks: [model.layers.2.mlp], slots: 2, cost: 5}
  - {name: attn 3, command: *work, locks: [model.layers.3.self_attn], cost: 2}
  - {name: mlp 3, command: *work, locks: [model.layers.3.mlp], slots: 2, cost: 4}

  # A layer contains its attention, so the first of these opens a new wave.
  - {name: check 0, command: *work, locks: [model.layers.0], slots: 3, cost: 3}
  - {name: check 1, command: *work, locks: [model.layers.1], slots: 3, cost: 2}
  - {name: check 2, command: *work, locks: [model.layers.2], slots: 3, cost: 3}
  - {name: check 3, command: *work, locks: [model.layers.3], cost: 2}

  - {name: evaluate, command: *work, locks: [model], slots: 8, cost: 3}

  # Tasks that are not parallel run one at a time.
  - {name: pack, command: *work, locks: [model], parallel: false, cost: 2}
  - {name: report, command: *work, parallel: false}
