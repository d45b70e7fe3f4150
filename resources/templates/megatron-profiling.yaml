rankscopeJob: 1
job:
  name: megatron-profiling
  queue: default
  jobType: PyTorchJob
  command: |
    set -e
    cd /mnt/work/Megatron-LM
    DP=4
    # The traces land in /mnt/work/profiles/$AIHC_JOB_NAME/torch_profile,
    # or in tensorboard beside it with an older Megatron-LM.
    # On AIHC, WORLD_SIZE and RANK count nodes, not cards.
    torchrun --nnodes $WORLD_SIZE --node_rank $RANK \
      --nproc_per_node $NPROC_PER_NODE \
      --master_addr $MASTER_ADDR --master_port $MASTER_PORT \
      pretrain_gpt.py $MODEL_ARGS \
      --tensor-model-parallel-size 2 \
      --pipeline-model-parallel-size 2 \
      --micro-batch-size 1 --global-batch-size $((DP * 8)) \
      --train-iters 20 --log-interval 1 --eval-interval 1000 --eval-iters 0 \
      --profile --profile-step-start 10 --profile-step-end 18 \
      --use-pytorch-profiler \
      --profile-ranks $(seq 0 $((WORLD_SIZE * NPROC_PER_NODE - 1))) \
      --tensorboard-dir /mnt/work/profiles/$AIHC_JOB_NAME/tensorboard
  jobSpec:
    image: registry.example.com/team/megatron:latest
    replicas: 2
    resources:
      - {name: baidu.com/a800_80g_cgpu, quantity: 8}
    envs:
      - {name: CUDA_DEVICE_MAX_CONNECTIONS, value: "1"}
      - name: MODEL_ARGS
        value: >-
          --num-layers 24 --hidden-size 2048 --num-attention-heads 16 --seq-length 2048
          --max-position-embeddings 2048 --bf16 --lr 1e-4
          --mock-data --tokenizer-type NullTokenizer --vocab-size 32000
    enableRDMA: true
  datasources:
    - {type: pfs, name: pfs-example, sourcePath: /, mountPath: /mnt/work}
