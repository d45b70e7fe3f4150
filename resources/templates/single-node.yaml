rankscopeJob: 1
job:
  name: single-node
  queue: default
  jobType: PyTorchJob
  command: |
    set -e
    cd /mnt/work
    torchrun --standalone --nproc_per_node $NPROC_PER_NODE train.py
  jobSpec:
    image: registry.example.com/team/pytorch:latest
    replicas: 1
    resources:
      - {name: baidu.com/a800_80g_cgpu, quantity: 8}
      - {name: sharedMemory, quantity: 32}
  datasources:
    - {type: pfs, name: pfs-example, sourcePath: /, mountPath: /mnt/work}
