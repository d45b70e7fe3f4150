rankscopeJob: 1
job:
  name: multi-node-torchrun
  queue: default
  jobType: PyTorchJob
  command: |
    set -e
    cd /mnt/work
    # On AIHC, WORLD_SIZE and RANK count nodes, not cards.
    torchrun --nnodes $WORLD_SIZE --node_rank $RANK \
      --nproc_per_node $NPROC_PER_NODE \
      --master_addr $MASTER_ADDR --master_port $MASTER_PORT \
      train.py
  jobSpec:
    image: registry.example.com/team/pytorch:latest
    replicas: 2
    resources:
      - {name: baidu.com/a800_80g_cgpu, quantity: 8}
    enableRDMA: true
  datasources:
    - {type: pfs, name: pfs-example, sourcePath: /, mountPath: /mnt/work}
