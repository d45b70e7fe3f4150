"""The runs that are kept beside this file, each with its right answer."""

from dataclasses import replace

from tests.recordings.jobs import Job, Run

DDP = Job(dp=4, steps=6)
FSDP = Job(dp=4, sharding="fsdp", layers=(2,), token_us=280)
HSDP = replace(FSDP, replicas=2)
TP = Job(tp=4, layers=(2,), token_us=280)
TP_FSDP = Job(tp=2, dp=2, layers=(2,), token_us=280)
ONE_F_ONE_B = Job(layers=(1, 1, 1, 1), microbatches=4, token_us=90)
GPIPE = replace(ONE_F_ONE_B, schedule="gpipe")
PIPELINE_DDP = Job(dp=2, layers=(2, 2), microbatches=4, token_us=100)
MOE = Job(dp=4, layers=(2,), experts=(0.25,) * 4, token_us=120)
MOVING = ((24, 56, 20, 28), (52, 24, 32, 20), (28, 20, 24, 56), (20, 28, 60, 20), (32, 48, 24, 24), (24, 24, 28, 52))

RUNS = (
    Run("ddp-healthy", "DDP", DDP),
    Run(
        "ddp-slow-rank",
        "DDP; rank 2's operators take 1.4 times as long",
        DDP.having("card", 1.4, (2,)),
        (2,),
        "compute",
    ),
    Run("ddp-host-pause", "DDP; rank 1 pauses 60 ms outside any operator", DDP.having("host", 60, (1,)), (1,), "host"),
    Run(
        "ddp-checkpoint",
        "DDP; rank 0 spends 180 ms on a checkpoint every third step",
        DDP.having("checkpoint", 180, (0,), (4, 7)),
        (0,),
        "host",
    ),
    Run("ddp-gc", "DDP; rank 3 collects garbage every step", DDP.having("gc", 0.9, (3,)), (3,), "gc"),
    Run("ddp-slow-loader", "DDP; rank 1's loader takes 70 ms more", DDP.having("loader", 70, (1,)), (1,), "dataloader"),
    Run(
        "ddp-uneven-lengths",
        "DDP; another rank has the long sequences each step",
        replace(DDP, lengths=MOVING),
        None,
        "workload",
    ),
    Run(
        "ddp-all-loaders-slow",
        "DDP; every loader takes 100 ms more",
        DDP.having("loader", 100),
        opportunity="dataloader",
    ),
    Run(
        "ddp-all-hosts-slow",
        "DDP; every host pauses 30 ms before each layer",
        DDP.having("launch", 30),
        opportunity="host",
    ),
    Run("fsdp-healthy", "FSDP", FSDP),
    Run(
        "fsdp-slow-rank",
        "FSDP; rank 1's operators take 1.5 times as long",
        FSDP.having("card", 1.5, (1,)),
        (1,),
        "compute",
    ),
    Run(
        "fsdp-long-sequences",
        "FSDP; rank 3's sequences are twice as long",
        replace(FSDP, lengths=((28, 28, 28, 56),)),
        (3,),
        "workload",
    ),
    Run(
        "fsdp-all-loaders-slow",
        "FSDP; every loader takes 120 ms more",
        FSDP.having("loader", 120),
        opportunity="dataloader",
    ),
    Run("hsdp-healthy", "HSDP, 2 x 2", HSDP),
    Run(
        "hsdp-slow-rank",
        "HSDP; rank 3's operators take 1.5 times as long",
        HSDP.having("card", 1.5, (3,)),
        (3,),
        "compute",
    ),
    Run(
        "hsdp-host-pause",
        "HSDP, without shapes; rank 2 pauses 80 ms outside any operator",
        replace(HSDP, record_shapes=False).having("host", 80, (2,)),
        (2,),
        "host",
    ),
    Run("tp-healthy", "Tensor parallel", TP),
    Run(
        "tp-slow-rank",
        "Tensor parallel; rank 0's operators take 1.4 times as long",
        TP.having("card", 1.4, (0,)),
        (0,),
        "compute",
    ),
    Run("tp-fsdp-healthy", "Tensor parallel x FSDP", TP_FSDP),
    Run(
        "tp-fsdp-slow-loader",
        "Tensor parallel x FSDP; rank 2's loader takes 90 ms more",
        TP_FSDP.having("loader", 90, (2,)),
        (2,),
        "dataloader",
    ),
    Run("1f1b-healthy", "1F1B pipeline of four stages", ONE_F_ONE_B),
    Run(
        "1f1b-slow-rank",
        "1F1B; rank 1's operators take 1.7 times as long",
        ONE_F_ONE_B.having("card", 1.7, (1,)),
        (1,),
        "compute",
    ),
    Run(
        "1f1b-heavy-stage",
        "1F1B; the stages have 1, 1, 2 and 4 layers",
        replace(ONE_F_ONE_B, layers=(1, 1, 2, 4), token_us=45),
        (3,),
        "stage",
    ),
    Run("gpipe-healthy", "GPipe pipeline of four stages", GPIPE),
    Run(
        "gpipe-heavy-stage",
        "GPipe; the stages have 1, 4, 2 and 1 layers",
        replace(GPIPE, layers=(1, 4, 2, 1), token_us=45),
        (1,),
        "stage",
    ),
    Run("1f1b-ddp-healthy", "1F1B x DDP", PIPELINE_DDP),
    Run(
        "1f1b-ddp-slow-rank",
        "1F1B x DDP; rank 2's operators take 1.6 times as long",
        PIPELINE_DDP.having("card", 1.6, (2,)),
        (2,),
        "compute",
    ),
    Run(
        "1f1b-ddp-heavy-stage",
        "1F1B x DDP; the stages have 1 and 3 layers",
        replace(PIPELINE_DDP, layers=(1, 3)),
        (2, 3),
        "stage",
    ),
    Run("moe-healthy", "Mixture of experts", MOE),
    Run(
        "moe-hot-expert",
        "Mixture of experts; rank 2's expert gets 55 % of the tokens",
        replace(MOE, experts=(0.15, 0.15, 0.55, 0.15)),
        (2,),
        "workload",
    ),
    Run(
        "moe-slow-rank",
        "Mixture of experts; rank 1's operators take 1.5 times as long",
        MOE.having("card", 1.5, (1,)),
        (1,),
        "compute",
    ),
)
