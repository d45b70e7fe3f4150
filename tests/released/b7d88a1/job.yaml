rankscopeJob: 1
resourcePoolId: aihc-1
resourcePoolType: dedicatedV2
job:
  name: 训练-1
  queue: aihcq-1
  jobType: RayJob
  command: |
    cd /mnt
    python train.py
  jobSpec:
    Head:
      image: images.test/train:1.0
      replicas: 1
      imageConfig:
        username: robot
        password: '********'
      resources:
      - name: cpu
        quantity: 1.5
      envs:
      - name: OUT
        value: /mnt/out
      - name: HF_TOKEN
        value: '********'
      enableRDMA: false
      hostNetwork: false
      command: ray start --head
    Worker:
      image: images.test/train:1.1
      replicas: 3
      resources:
      - name: baidu.com/a800_80g_cgpu
        quantity: 8
      envs: []
      enableRDMA: true
  priority: high
  labels:
  - key: team
    value: nlp
  datasources:
  - type: pfs
    name: pfs-1
    sourcePath: /data
    mountPath: /mnt
    options:
      readOnly: true
      pfsL2MountTargetId:
      - mt-1
  - type: emptydir
    name: shm
    mountPath: /dev/shm
    options:
      shards: 4
      medium: Memory
      sizeLimit: 10
  enableBccl: true
  faultTolerance: true
  faultToleranceArgs: --enable-hang-detection=true
  tensorboardConfig:
    enable: true
    logPath: /mnt/tb
  alertConfig:
    instanceId: prom-1
    notifyRuleId: notify-1
    alertItems:
    - jobFailed
    for: 5m
  retentionPeriod: 7d
  visibleScope: 0
  preInitCommand: pip list
  advancedSettings:
    runtimeEnv: '{"pip": []}'
    SubmitterBackoffLimit: 2
