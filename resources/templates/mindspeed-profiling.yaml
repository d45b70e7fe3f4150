rankscopeJob: 1
job:
  name: mindspeed-profiling
  queue: default
  jobType: PyTorchJob
  command: |
    CANN=/usr/local/Ascend/ascend-toolkit/set_env.sh
    if [ -f $CANN ]; then source $CANN; fi
    set -e
    cd /mnt/work/Megatron-LM
    DP=4
    # MindSpeed's adaptor must be imported before Megatron-LM is.
    ADAPTED='import runpy, sys; del sys.argv[0]; import torch, mindspeed.megatron_adaptor; runpy.run_path(sys.argv[0], None, "__main__")'
    # On AIHC, WORLD_SIZE and RANK count nodes, not cards.
    torchrun --nnodes $WORLD_SIZE --node_rank $RANK \
      --nproc_per_node $NPROC_PER_NODE \
      --master_addr $MASTER_ADDR --master_port $MASTER_PORT \
      --no-python python -c "$ADAPTED" pretrain_gpt.py $MODEL_ARGS \
      --tensor-model-parallel-size 2 \
      --pipeline-model-parallel-size 2 \
      --micro-batch-size 1 --global-batch-size $((DP * 8)) \
      --train-iters 20 --log-interval 1 --eval-interval 1000 --eval-iters 0 \
      --profile --profile-step-start 10 --profile-step-end 18 \
      --profile-level level1 --profile-with-cpu --profile-ranks -1 \
      --profile-save-path /mnt/work/profiles/$AIHC_JOB_NAME
  jobSpec:
    image: registry.example.com/team/mindspeed:latest
    replicas: 2
    resources:
      - {name: huawei.com/Ascend910, quantity: 8}
    envs:
      - {name: CUDA_DEVICE_MAX_CONNECTIONS, value: "1"}
      - name: MODEL_ARGS
        value: >-
          --num-layers 24 --hidden-size 2048 --num-attention-heads 16 --seq-length 2048
          --max-position-embeddings 2048 --bf16 --lr 1e-4
          --transformer-impl local --use-flash-attn --no-gradient-accumulation-fusion
          --mock-data --tokenizer-type NullTokenizer --vocab-size 32000
    enableRDMA: true
  datasources:
    - {type: pfs, name: pfs-example, sourcePath: /, mountPath: /mnt/work}
