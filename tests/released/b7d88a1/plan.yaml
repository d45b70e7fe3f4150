version: 1
name: Pack
cards: 2-3
slots_per_card: 2
workdir: /
env: {MODE: fast, CUDA_VISIBLE_DEVICES: ""}
tasks:
  - {name: calibrate, command: [echo, calibrated], locks: [model], slots: 3, env: {SAMPLES: 128}, cost: 2.5}
  - {name: check, command: exit 3, parallel: false, new_wave: true, workdir: usr, timeout_s: 60}
  - {name: pack, command: echo packed, locks: [model, out/packed]}
