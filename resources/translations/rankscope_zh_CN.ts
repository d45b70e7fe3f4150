<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>rankscope</name>
    <message>
      <source>There is not enough memory; choose fewer ranks with --ranks, or use a larger machine</source>
      <extracomment>cli.py</extracomment>
      <translation>内存不足；请用 --ranks 选择更少的 Rank，或换用内存更大的机器</translation>
    </message>
    <message>
      <source>Give either a profile's path or --demo</source>
      <extracomment>commands/analyze.py</extracomment>
      <translation>请指定性能数据的路径或 --demo，二者取其一</translation>
    </message>
    <message>
      <source>--threshold is a percentage above 0 and below 100</source>
      <extracomment>commands/analyze.py</extracomment>
      <translation>--threshold 须为大于 0 且小于 100 的百分数</translation>
    </message>
    <message>
      <source>Findings</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>诊断结果</translation>
    </message>
    <message>
      <source>Neither profile has any.</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>两份性能数据均未发现问题。</translation>
    </message>
    <message>
      <source>What all ranks share</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>所有 Rank 共有的损耗</translation>
    </message>
    <message>
      <source>Budget</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>耗时构成</translation>
    </message>
    <message>
      <source>Operators</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>算子</translation>
    </message>
    <message>
      <source>Collectives</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>集合通信</translation>
    </message>
    <message>
      <source>Memory</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>内存</translation>
    </message>
    <message>
      <source>Per rank and step</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>每 Rank 每迭代</translation>
    </message>
    <message>
      <source>Communication</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>通信</translation>
    </message>
    <message>
      <source>Notes</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>说明</translation>
    </message>
    <message>
      <source>Its cost went from {before} to {after}.</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>其损耗由 {before} 变为 {after}。</translation>
    </message>
    <message>
      <source>Change</source>
      <extracomment>commands/compare.py</extracomment>
      <translation>变化</translation>
    </message>
    <message>
      <source>Give --region or --endpoint, or set {name}</source>
      <extracomment>commands/job/connecting.py</extracomment>
      <translation>请指定 --region 或 --endpoint，或设置 {name}</translation>
    </message>
    <message>
      <source>No keys: set {access} and {secret}, or keep them in the keyring from the Jobs page</source>
      <extracomment>commands/job/connecting.py</extracomment>
      <translation>没有密钥：请设置 {access} 和 {secret}，或在“任务”页将密钥存入密钥环</translation>
    </message>
    <message>
      <source>Give the resource pool with --pool, or set {name}</source>
      <extracomment>commands/job/connecting.py</extracomment>
      <translation>请用 --pool 指定资源池，或设置 {name}</translation>
    </message>
    <message>
      <source>A fully managed pool needs the queue's ID (aihcq-…); give it with --queue</source>
      <extracomment>commands/job/connecting.py</extracomment>
      <translation>全托管资源池需要队列 ID（aihcq-…），请用 --queue 指定</translation>
    </message>
    <message>
      <source>The pool {pool} lists no job {id}</source>
      <extracomment>commands/job/connecting.py</extracomment>
      <translation>资源池 {pool} 中没有任务 {id}</translation>
    </message>
    <message>
      <source>Line {line}: {message}</source>
      <extracomment>commands/job/diagnosing.py</extracomment>
      <translation>第 {line} 行：{message}</translation>
    </message>
    <message>
      <source>Rank</source>
      <extracomment>commands/job/diagnosing.py</extracomment>
      <translation>Rank</translation>
    </message>
    <message>
      <source>What happened</source>
      <extracomment>commands/job/diagnosing.py</extracomment>
      <translation>现象</translation>
    </message>
    <message>
      <source>Pod</source>
      <extracomment>commands/job/diagnosing.py</extracomment>
      <translation>Pod</translation>
    </message>
    <message>
      <source>Node</source>
      <extracomment>commands/job/diagnosing.py</extracomment>
      <translation>节点</translation>
    </message>
    <message>
      <source>Line</source>
      <extracomment>commands/job/diagnosing.py</extracomment>
      <translation>行号</translation>
    </message>
    <message>
      <source>{file}: choose one job with --job: {names}</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>{file}：请用 --job 选择一个任务：{names}</translation>
    </message>
    <message>
      <source>--env takes the name of a variable that is set, and {name} is not</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>--env 需要已设置的变量名，但 {name} 未设置</translation>
    </message>
    <message>
      <source>Set it in {variable}.</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>请在 {variable} 中设置。</translation>
    </message>
    <message>
      <source>{name}: not valid</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>{name}：无效</translation>
    </message>
    <message>
      <source>{name}: valid</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>{name}：有效</translation>
    </message>
    <message>
      <source>Unnamed job</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>未命名任务</translation>
    </message>
    <message>
      <source>error</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>错误</translation>
    </message>
    <message>
      <source>warning</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>警告</translation>
    </message>
    <message>
      <source>converted</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>已转换</translation>
    </message>
    <message>
      <source>empty</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>空</translation>
    </message>
    <message>
      <source>{file} names no resource pool; give one with --pool</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>{file} 未指定资源池，请用 --pool 指定</translation>
    </message>
    <message>
      <source>There is no terminal to confirm on; pass --yes to submit</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>没有可供确认的终端；如需提交，请加上 --yes</translation>
    </message>
    <message>
      <source>Submit this job? [y/N]</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>提交此任务？[y/N]</translation>
    </message>
    <message>
      <source>Nothing was sent.</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>未发送任何内容。</translation>
    </message>
    <message>
      <source>The settings folder cannot be written, so commands about this job need --pool. {problem}</source>
      <extracomment>commands/job/files.py</extracomment>
      <translation>设置目录不可写，因此之后针对此任务的命令需要指定 --pool。{problem}</translation>
    </message>
    <message>
      <source>{name} has no pods, and so no log: it is {state}.</source>
      <extracomment>commands/job/logs.py</extracomment>
      <translation>{name} 没有 Pod，因此没有日志；其状态为 {state}。</translation>
    </message>
    <message>
      <source>“{pod}” does not name one pod. The job has: {names}</source>
      <extracomment>commands/job/logs.py</extracomment>
      <translation>“{pod}”无法唯一确定一个 Pod。该任务的 Pod 有：{names}</translation>
    </message>
    <message>
      <source>Check, submit and follow Baidu AIHC jobs.</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>检查、提交并跟踪百度百舸（AIHC）任务。</translation>
    </message>
    <message>
      <source>a job as JSON or YAML</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>JSON 或 YAML 格式的任务</translation>
    </message>
    <message>
      <source>one job of several, by name or counted from 1</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>从多个任务中选择一个，按名称或从 1 开始的序号</translation>
    </message>
    <message>
      <source>copy this variable from the environment</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>从当前环境复制此变量</translation>
    </message>
    <message>
      <source>the job's ID, as submit printed it</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>任务 ID，即 submit 输出的 ID</translation>
    </message>
    <message>
      <source>print one JSON object</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>输出一个 JSON 对象</translation>
    </message>
    <message>
      <source>the pool's ID, or aihc-serverless if fully managed</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>资源池 ID；全托管资源池填 aihc-serverless</translation>
    </message>
    <message>
      <source>the queue's name, or its ID in a fully managed pool</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>队列名称；全托管资源池填队列 ID</translation>
    </message>
    <message>
      <source>such as bj, gz or su</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>如 bj、gz 或 su</translation>
    </message>
    <message>
      <source>in place of a region</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>用于代替地域</translation>
    </message>
    <message>
      <source>per call; 30 by default</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>每次调用的时限，默认 30</translation>
    </message>
    <message>
      <source>import a job file and say what is wrong with it</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>导入任务文件并指出其中的问题</translation>
    </message>
    <message>
      <source>check a job, then send it once</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>检查任务，然后提交一次</translation>
    </message>
    <message>
      <source>list the jobs of a pool or queue, newest first</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>列出资源池或队列中的任务，最新的在前</translation>
    </message>
    <message>
      <source>only jobs whose name holds this</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>只列出名称包含此文本的任务</translation>
    </message>
    <message>
      <source>only jobs in this state, such as Running</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>只列出处于此状态的任务，如 Running</translation>
    </message>
    <message>
      <source>only the newest N</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>只列出最新的 N 个</translation>
    </message>
    <message>
      <source>show a job's state, pods and nodes</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>显示任务的状态、Pod 和节点</translation>
    </message>
    <message>
      <source>print a pod's whole log</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>输出某个 Pod 的完整日志</translation>
    </message>
    <message>
      <source>its name, or the end of it; the first pod by default</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>Pod 的名称或名称的结尾；默认为第一个 Pod</translation>
    </message>
    <message>
      <source>keep printing until the job ends</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>持续输出，直到任务结束</translation>
    </message>
    <message>
      <source>wait for a job to end; the exit status is 0 only if it succeeded</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>等待任务结束；仅当任务成功时退出码为 0</translation>
    </message>
    <message>
      <source>give up after this long, with exit status 124</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>超过此时长即放弃等待，退出码为 124</translation>
    </message>
    <message>
      <source>find the first real error in the logs of all pods</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>在所有 Pod 的日志中找出首个根因错误</translation>
    </message>
    <message>
      <source>stop a job</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>停止任务</translation>
    </message>
    <message>
      <source>change the priority of a job that is still queued</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>修改仍在排队的任务的优先级</translation>
    </message>
    <message>
      <source>between calls; 0.5 to 5 by default</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>两次调用的间隔；默认为 0.5 到 5</translation>
    </message>
    <message>
      <source>do not ask for confirmation</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>不再请求确认</translation>
    </message>
    <message>
      <source>give a time of up to 3600 seconds</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>请指定不超过 3600 秒的时间</translation>
    </message>
    <message>
      <source>give a number above 0</source>
      <extracomment>commands/job/options.py</extracomment>
      <translation>请输入大于 0 的数</translation>
    </message>
    <message>
      <source>ID</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>ID</translation>
    </message>
    <message>
      <source>Name</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>名称</translation>
    </message>
    <message>
      <source>State</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>状态</translation>
    </message>
    <message>
      <source>Queue</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>队列</translation>
    </message>
    <message>
      <source>Cards</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>卡数</translation>
    </message>
    <message>
      <source>Created at</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>创建时间</translation>
    </message>
    <message>
      <source>No jobs</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>没有任务</translation>
    </message>
    <message>
      <source>Pool</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>资源池</translation>
    </message>
    <message>
      <source>Priority</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>优先级</translation>
    </message>
    <message>
      <source>Finished at</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>结束时间</translation>
    </message>
    <message>
      <source>Profile</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>性能数据</translation>
    </message>
    <message>
      <source>earlier</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>历史</translation>
    </message>
    <message>
      <source>current</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>当前</translation>
    </message>
    <message>
      <source>Role</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>角色</translation>
    </message>
    <message>
      <source>Attempt</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>运行轮次</translation>
    </message>
    <message>
      <source>The job has not ended after {seconds:g} s.</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>已等待 {seconds:g} 秒，任务仍未结束。</translation>
    </message>
    <message>
      <source>Job</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>任务</translation>
    </message>
    <message>
      <source>{name} has ended already: {state}.</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>{name} 已经结束：{state}。</translation>
    </message>
    <message>
      <source>There is no terminal to confirm on; pass --yes to stop the job</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>没有可供确认的终端；请加上 --yes 以停止任务</translation>
    </message>
    <message>
      <source>Stop this job? [y/N]</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>停止此任务？[y/N]</translation>
    </message>
    <message>
      <source>{name} was told to stop.</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>已请求停止 {name}。</translation>
    </message>
    <message>
      <source>{name} is no longer queued, so its priority is fixed.</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>{name} 已不在排队中，优先级无法再修改。</translation>
    </message>
    <message>
      <source>The priority of {name} was changed.</source>
      <extracomment>commands/job/states.py</extracomment>
      <translation>已修改 {name} 的优先级。</translation>
    </message>
    <message>
      <source>--peak-tflops and --memory-tbps are numbers above 0, in TFLOP/s and TB/s</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>--peak-tflops 和 --memory-tbps 须为大于 0 的数，单位分别是 TFLOP/s 和 TB/s</translation>
    </message>
    <message>
      <source>--top is a number of rows, or 0 for all</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>--top 是行数，0 表示全部</translation>
    </message>
    <message>
      <source>None of ranks {ranks} can be read from this profile</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>无法从此性能数据中读取 Rank {ranks} 中的任何一个</translation>
    </message>
    <message>
      <source>Ranks {ranks} were asked for but are not in this profile</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>指定的 Rank {ranks} 不在此性能数据中</translation>
    </message>
    <message>
      <source>One of the two profiles has no kernels for these ranks and steps.</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>两份性能数据中，有一份在这些 Rank 和迭代上没有 Kernel。</translation>
    </message>
    <message>
      <source>This profile comes from Rankscope's simulator, not from a real cluster.</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>此性能数据来自 Rankscope 的模拟器，而非真实集群。</translation>
    </message>
    <message>
      <source>{calls:,} kernels on ranks {ranks} take {time}; communication is left out.</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>Rank {ranks} 上的 {calls:,} 个 Kernel 共耗时 {time}，不含通信。</translation>
    </message>
    <message>
      <source>of step time</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>占迭代耗时</translation>
    </message>
    <message>
      <source>Warnings</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>警告</translation>
    </message>
    <message>
      <source>… and {count:,} more</source>
      <extracomment>commands/operators.py</extracomment>
      <translation>……另有 {count:,} 项</translation>
    </message>
    <message>
      <source>Give a profile's path, or --model with a config.json</source>
      <extracomment>commands/predict.py</extracomment>
      <translation>请给出性能数据的路径，或用 --model 给出 config.json</translation>
    </message>
    <message>
      <source>{flag} is a whole number from 1 to {most:,}</source>
      <extracomment>commands/predict.py</extracomment>
      <translation>{flag} 应为 1 到 {most:,} 的整数</translation>
    </message>
    <message>
      <source>{flag} is a number above 0</source>
      <extracomment>commands/predict.py</extracomment>
      <translation>{flag} 应为大于 0 的数</translation>
    </message>
    <message>
      <source>{flag} needs a profile</source>
      <extracomment>commands/predict.py</extracomment>
      <translation>{flag} 需要性能数据</translation>
    </message>
    <message>
      <source>“{text}” is not a list of sizes such as tp=2,dp=4,pp=2</source>
      <extracomment>commands/predict.py</extracomment>
      <translation>“{text}”不是形如 tp=2,dp=4,pp=2 的并行度列表</translation>
    </message>
    <message>
      <source>Running</source>
      <extracomment>commands/run.py</extracomment>
      <translation>运行中</translation>
    </message>
    <message>
      <source>Waiting: {reason}</source>
      <extracomment>commands/run.py</extracomment>
      <translation>等待中：{reason}</translation>
    </message>
    <message>
      <source>Run a plan's commands wave by wave on NPUs or GPUs.</source>
      <extracomment>commands/run.py</extracomment>
      <translation>在 NPU 或 GPU 上按波次运行计划中的命令。</translation>
    </message>
    <message>
      <source>a YAML or JSON plan</source>
      <extracomment>commands/run.py</extracomment>
      <translation>YAML 或 JSON 格式的计划</translation>
    </message>
    <message>
      <source>card ids such as 0-3,6, in place of the plan's or this machine's</source>
      <extracomment>commands/run.py</extracomment>
      <translation>卡号，如 0-3,6，用于代替计划指定的卡或本机的卡</translation>
    </message>
    <message>
      <source>skip what the last run finished</source>
      <extracomment>commands/run.py</extracomment>
      <translation>跳过上次已完成的任务</translation>
    </message>
    <message>
      <source>after a failure, run whatever does not depend on it</source>
      <extracomment>commands/run.py</extracomment>
      <translation>某个任务失败后，继续运行不依赖它的任务</translation>
    </message>
    <message>
      <source>write the run's events there; `rankscope FILE` shows them</source>
      <extracomment>commands/run.py</extracomment>
      <translation>将运行事件写入该文件；可用 `rankscope FILE` 查看</translation>
    </message>
    <message>
      <source>check the plan and show its waves; run nothing</source>
      <extracomment>commands/run.py</extracomment>
      <translation>检查计划并显示其波次，不实际运行</translation>
    </message>
    <message>
      <source>where to keep the logs and the resume state</source>
      <extracomment>commands/run.py</extracomment>
      <translation>日志和续跑状态的保存位置</translation>
    </message>
    <message>
      <source>print one JSON object at the end</source>
      <extracomment>commands/run.py</extracomment>
      <translation>结束时输出一个 JSON 对象</translation>
    </message>
    <message>
      <source>cards {cards}, {time}</source>
      <extracomment>commands/run.py</extracomment>
      <translation>卡 {cards}，{time}</translation>
    </message>
    <message>
      <source>{count} attempts</source>
      <extracomment>commands/run.py</extracomment>
      <translation>尝试了 {count} 次</translation>
    </message>
    <message>
      <source>Wave {number}: {reason}</source>
      <extracomment>commands/run.py</extracomment>
      <translation>波次 {number}：{reason}</translation>
    </message>
    <message>
      <source>slots: {count}</source>
      <extracomment>commands/run.py</extracomment>
      <translation>槽位数：{count}</translation>
    </message>
    <message>
      <source>{task} failed: {cause}. Its log is {log}</source>
      <extracomment>commands/run.py</extracomment>
      <translation>{task} 失败：{cause}。日志见 {log}</translation>
    </message>
    <message>
      <source>Not run, because they depend on {task}: {count}</source>
      <extracomment>commands/run.py</extracomment>
      <translation>因依赖 {task} 而未运行的任务：{count}</translation>
    </message>
    <message>
      <source>Logs: {folder}</source>
      <extracomment>commands/run.py</extracomment>
      <translation>日志：{folder}</translation>
    </message>
    <message>
      <source>To go on from here, run it again with --resume.</source>
      <extracomment>commands/run.py</extracomment>
      <translation>如需从此处继续，请加上 --resume 重新运行。</translation>
    </message>
    <message>
      <source>must be from {least:g} to {most:g}</source>
      <extracomment>commands/size.py</extracomment>
      <translation>必须在 {least:g} 到 {most:g} 之间</translation>
    </message>
    <message>
      <source>Find the fewest instances that meet a latency target. Every result is simulated.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>求满足时延目标的最少实例数。所有结果均为模拟所得。</translation>
    </message>
    <message>
      <source>the model's config.pbtxt</source>
      <extracomment>commands/size.py</extracomment>
      <translation>模型的 config.pbtxt</translation>
    </message>
    <message>
      <source>a request log to replay</source>
      <extracomment>commands/size.py</extracomment>
      <translation>要回放的请求日志</translation>
    </message>
    <message>
      <source>requests a second, arriving at random</source>
      <extracomment>commands/size.py</extracomment>
      <translation>每秒请求数，随机到达</translation>
    </message>
    <message>
      <source>the latency to meet</source>
      <extracomment>commands/size.py</extracomment>
      <translation>要满足的时延</translation>
    </message>
    <message>
      <source>of the requests that must meet it (99)</source>
      <extracomment>commands/size.py</extracomment>
      <translation>必须满足该时延的请求比例（99）</translation>
    </message>
    <message>
      <source>the time of one request alone, in place of the log's</source>
      <extracomment>commands/size.py</extracomment>
      <translation>单个请求独自运行的耗时，用于代替日志中的值</translation>
    </message>
    <message>
      <source>added for each input token</source>
      <extracomment>commands/size.py</extracomment>
      <translation>每个输入 Token 增加的耗时</translation>
    </message>
    <message>
      <source>added for each output token</source>
      <extracomment>commands/size.py</extracomment>
      <translation>每个输出 Token 增加的耗时</translation>
    </message>
    <message>
      <source>of its own time that each further request adds to a batch (100)</source>
      <extracomment>commands/size.py</extracomment>
      <translation>批次中每多一个请求所增加的耗时，占该请求自身耗时的比例（100）</translation>
    </message>
    <message>
      <source>by which each other busy instance on a card slows a job (0)</source>
      <extracomment>commands/size.py</extracomment>
      <translation>同一张卡上每多一个忙碌实例，作业变慢的比例（0）</translation>
    </message>
    <message>
      <source>in place of the config's number of cards</source>
      <extracomment>commands/size.py</extracomment>
      <translation>代替配置中的卡数</translation>
    </message>
    <message>
      <source>the most instances that fit on a card</source>
      <extracomment>commands/size.py</extracomment>
      <translation>一张卡最多能容纳的实例数</translation>
    </message>
    <message>
      <source>replay the log at this many times its own rate</source>
      <extracomment>commands/size.py</extracomment>
      <translation>以日志原速率的此倍数回放</translation>
    </message>
    <message>
      <source>how many requests to simulate</source>
      <extracomment>commands/size.py</extracomment>
      <translation>模拟的请求数</translation>
    </message>
    <message>
      <source>which model or experiment of the log</source>
      <extracomment>commands/size.py</extracomment>
      <translation>使用日志中的哪个模型或实验</translation>
    </message>
    <message>
      <source>write the config with the pool that was found</source>
      <extracomment>commands/size.py</extracomment>
      <translation>写出采用所得实例池的配置</translation>
    </message>
    <message>
      <source>draw each time at random, with the given mean</source>
      <extracomment>commands/size.py</extracomment>
      <translation>按给定均值随机抽取每次的耗时</translation>
    </message>
    <message>
      <source>--load-factor and --model go with --log</source>
      <extracomment>commands/size.py</extracomment>
      <translation>--load-factor 和 --model 须与 --log 一起使用</translation>
    </message>
    <message>
      <source>The log has no “{name}”, but: {names}</source>
      <extracomment>commands/size.py</extracomment>
      <translation>日志中没有“{name}”，只有：{names}</translation>
    </message>
    <message>
      <source>This is the load “{name}”; --model chooses among: {names}</source>
      <extracomment>commands/size.py</extracomment>
      <translation>当前负载为“{name}”；可用 --model 从以下各项中选择：{names}</translation>
    </message>
    <message>
      <source>Only the first {used:,} of {count:,} requests are used.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>共 {count:,} 个请求，仅使用前 {used:,} 个。</translation>
    </message>
    <message>
      <source>Say how long a request takes, with --service-ms or --input-token-ms and --output-token-ms</source>
      <extracomment>commands/size.py</extracomment>
      <translation>请用 --service-ms，或用 --input-token-ms 和 --output-token-ms 指定请求的耗时</translation>
    </message>
    <message>
      <source>{name} has no token counts; give --service-ms</source>
      <extracomment>commands/size.py</extracomment>
      <translation>{name} 没有 Token 数，请指定 --service-ms</translation>
    </message>
    <message>
      <source>The config runs on every card without saying how many there are. Give --cards.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>该配置使用所有卡，但未说明卡数。请指定 --cards。</translation>
    </message>
    <message>
      <source>Instances on one card are taken not to slow each other, which is optimistic. Give --sharing.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>已假定同一张卡上的实例互不影响，结果偏乐观。请指定 --sharing。</translation>
    </message>
    <message>
      <source>A batch is taken to last as long as its requests one by one. Give --extra-row.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>已假定一个批次的耗时等于逐个处理其中请求的耗时之和。请指定 --extra-row。</translation>
    </message>
    <message>
      <source>Instances</source>
      <extracomment>commands/size.py</extracomment>
      <translation>实例数</translation>
    </message>
    <message>
      <source>Per card</source>
      <extracomment>commands/size.py</extracomment>
      <translation>每卡</translation>
    </message>
    <message>
      <source>Utilisation</source>
      <extracomment>commands/size.py</extracomment>
      <translation>利用率</translation>
    </message>
    <message>
      <source>Rejected</source>
      <extracomment>commands/size.py</extracomment>
      <translation>拒绝数</translation>
    </message>
    <message>
      <source>Meets the target</source>
      <extracomment>commands/size.py</extracomment>
      <translation>达到目标</translation>
    </message>
    <message>
      <source>Yes</source>
      <extracomment>commands/size.py</extracomment>
      <translation>是</translation>
    </message>
    <message>
      <source>Overloaded</source>
      <extracomment>commands/size.py</extracomment>
      <translation>过载</translation>
    </message>
    <message>
      <source>No</source>
      <extracomment>commands/size.py</extracomment>
      <translation>否</translation>
    </message>
    <message>
      <source>In simulation, the fewest instances for {goal}: {count:,} ({cards} × {slots}, cards × instances).</source>
      <extracomment>commands/size.py</extracomment>
      <translation>模拟结果：满足 {goal} 的最少实例数为 {count:,}（{cards} 张卡 × 每卡 {slots} 个）。</translation>
    </message>
    <message>
      <source>In simulation, no pool of up to {count:,} instances meets {goal}.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>模拟结果：不超过 {count:,} 个实例的实例池均无法满足 {goal}。</translation>
    </message>
    <message>
      <source>More cannot help: the service times alone give {ms:,.1f} ms.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>增加实例也无济于事：仅服务耗时就已达 {ms:,.1f} ms。</translation>
    </message>
    <message>
      <source>Try a shorter max_queue_delay_microseconds.</source>
      <extracomment>commands/size.py</extracomment>
      <translation>请尝试缩短 max_queue_delay_microseconds。</translation>
    </message>
    <message>
      <source>Counting votes</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation>统计投票</translation>
    </message>
    <message>
      <source>Following the waits</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation>正在追踪等待关系</translation>
    </message>
    <message>
      <source>Matching operations</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation>匹配通信操作</translation>
    </message>
    <message>
      <source>Finding the layout</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation>识别并行布局</translation>
    </message>
    <message>
      <source>Replaying the job</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation>回放任务</translation>
    </message>
    <message>
      <source>{operation}: transfer</source>
      <extracomment>diagnosis/changes.py</extracomment>
      <translation>{operation}：传输</translation>
    </message>
    <message>
      <source>{operation}: waiting</source>
      <extracomment>diagnosis/changes.py</extracomment>
      <translation>{operation}：等待</translation>
    </message>
    <message>
      <source>{operation}: calls</source>
      <extracomment>diagnosis/changes.py</extracomment>
      <translation>{operation}：调用次数</translation>
    </message>
    <message>
      <source>Peak allocated</source>
      <extracomment>diagnosis/changes.py</extracomment>
      <translation>已分配峰值</translation>
    </message>
    <message>
      <source>Peak reserved</source>
      <extracomment>diagnosis/changes.py</extracomment>
      <translation>预留峰值</translation>
    </message>
    <message>
      <source>Peak allocated on rank {rank}</source>
      <extracomment>diagnosis/changes.py</extracomment>
      <translation>Rank {rank} 的已分配峰值</translation>
    </message>
    <message>
      <source>Fixed</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>已修复</translation>
    </message>
    <message>
      <source>Remains</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>仍存在</translation>
    </message>
    <message>
      <source>New</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>新增</translation>
    </message>
    <message>
      <source>Cannot tell</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>无法判断</translation>
    </message>
    <message>
      <source>Faster: a step takes {after}, {share} less than the baseline's {before}</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>变快：每迭代耗时 {after}，比基线的 {before} 少 {share}</translation>
    </message>
    <message>
      <source>Slower: a step takes {after}, {share} more than the baseline's {before}</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>变慢：每迭代耗时 {after}，比基线的 {before} 多 {share}</translation>
    </message>
    <message>
      <source>No clear change: a step takes {after}, against the baseline's {before}</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>无明显变化：每迭代耗时 {after}，基线为 {before}</translation>
    </message>
    <message>
      <source>The step times cannot be compared, because a profile has none</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>有一份性能数据缺少迭代耗时，无法对比</translation>
    </message>
    <message>
      <source>Where the time moved, per step: {parts}.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>每个迭代的耗时变化：{parts}。</translation>
    </message>
    <message>
      <source>The replay is {before} off the measured step time in the baseline, and {after} now.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>回放与实测迭代耗时的偏差：基线为 {before}，当前为 {after}。</translation>
    </message>
    <message>
      <source>Comparing with the baseline</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>与基线对比</translation>
    </message>
    <message>
      <source>Step time</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>迭代耗时</translation>
    </message>
    <message>
      <source>The baseline's diagnosis is inconclusive, so it may have faults that are not listed.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>基线的诊断没有明确结论，可能存在未列出的问题。</translation>
    </message>
    <message>
      <source>The newer profile's diagnosis is inconclusive, so it may have faults that are not listed.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>较新一份性能数据的诊断没有明确结论，可能存在未列出的问题。</translation>
    </message>
    <message>
      <source>Waiting for other ranks</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>等待其他 Rank</translation>
    </message>
    <message>
      <source>Transfer</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>传输</translation>
    </message>
    <message>
      <source>{transport} bandwidth</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>{transport} 带宽</translation>
    </message>
    <message>
      <source>Slow links</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>慢链路</translation>
    </message>
    <message>
      <source>This comparison uses simulated data.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>此对比使用了模拟数据。</translation>
    </message>
    <message>
      <source>The profiles have different ranks: {before} in the baseline, {after} now.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>两份性能数据的 Rank 不同：基线为 {before}，当前为 {after}。</translation>
    </message>
    <message>
      <source>The layout is {before} in the baseline and {after} now, so a step may not hold the same work.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>基线的布局为 {before}，当前为 {after}，每迭代的工作量可能不同。</translation>
    </message>
    <message>
      <source>Only one profile has kernels, so the two budgets are not measured alike.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>只有一份性能数据含 Kernel，因此两者的耗时构成口径不同。</translation>
    </message>
    <message>
      <source>A profile has only one step, so a small change may be chance.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation>有一份性能数据只含一个迭代，小幅变化可能只是偶然波动。</translation>
    </message>
    <message>
      <source>Rank {rank} runs {own:,.0f} kernels a step, its peers {usual:,.0f}.</source>
      <extracomment>diagnosis/detectors/compute.py</extracomment>
      <translation>Rank {rank} 每迭代运行 {own:,.0f} 个 Kernel，同类 Rank 为 {usual:,.0f} 个。</translation>
    </message>
    <message>
      <source>The cores run at {own:.0f} MHz, against {usual:.0f} MHz on the other cards.</source>
      <extracomment>diagnosis/detectors/frequency.py</extracomment>
      <translation>核心频率为 {own:.0f} MHz，其他卡为 {usual:.0f} MHz。</translation>
    </message>
    <message>
      <source>No single stall holds it: the time is spread over many launches.</source>
      <extracomment>diagnosis/detectors/host_activity.py</extracomment>
      <translation>并非某一次停顿所致：耗时分散在多次下发中。</translation>
    </message>
    <message>
      <source>During its longest stall, {time}, rank {rank} was in: {call}.</source>
      <extracomment>diagnosis/detectors/host_activity.py</extracomment>
      <translation>在最长的一次停顿（{time}）期间，Rank {rank} 正在执行：{call}。</translation>
    </message>
    <message>
      <source>During its longest stall, {time}, rank {rank} made no recorded call: it ran plain Python, or slept.</source>
      <extracomment>diagnosis/detectors/host_activity.py</extracomment>
      <translation>在最长的一次停顿（{time}）期间，Rank {rank} 没有任何被记录的调用：它在执行纯 Python 代码，或处于休眠。</translation>
    </message>
    <message>
      <source>{count} short calls, the longest {name}</source>
      <extracomment>diagnosis/detectors/host_activity.py</extracomment>
      <translation>{count} 次短调用，最长的是 {name}</translation>
    </message>
    <message>
      <source>Rank {rank} is the last to reach {count:,} of its {all:,} collectives, by {time} a step in all.</source>
      <extracomment>diagnosis/detectors/late_arrival.py</extracomment>
      <translation>Rank {rank} 在其 {all:,} 次集合通信中有 {count:,} 次最后到达，每个迭代共晚 {time}。</translation>
    </message>
    <message>
      <source>Every slow group passes through {hosts}, and no group of normal speed does.</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>所有慢通信域都经过 {hosts}，而速度正常的通信域都不经过。</translation>
    </message>
    <message>
      <source>Check that host's network cards, cables and switch ports, or replace the node.</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>请检查该 Host 的网卡、线缆和交换机端口，或更换该节点。</translation>
    </message>
    <message>
      <source>Every slow group contains ranks {ranks}.</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>所有慢通信域都包含 Rank {ranks}。</translation>
    </message>
    <message>
      <source>it was not captured, and the captured ranks wait {time} a step for it</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>该 Rank 未被采集，已采集的 Rank 每个迭代等待它 {time}</translation>
    </message>
    <message>
      <source>they were not captured, and the captured ranks wait {time} a step for them</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>这些 Rank 未被采集，已采集的 Rank 每个迭代等待它们 {time}</translation>
    </message>
    <message>
      <source>The captured ranks record whom each collective waited for. That rank may itself be waiting for another.</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>已采集的 Rank 记录了每次集合通信在等待谁。被等待的 Rank 自身也可能在等待其他 Rank。</translation>
    </message>
    <message>
      <source>Profile rank {ranks} too, to find out why.</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>请同时采集 Rank {ranks}，以查明原因。</translation>
    </message>
    <message>
      <source>The {transport} link between ranks {ranks} moves {own:.3g} GB/s, the group's others {usual:.3g} GB/s.</source>
      <extracomment>diagnosis/detectors/links.py</extracomment>
      <translation>Rank {ranks} 之间的 {transport} 链路带宽为 {own:.3g} GB/s，通信域内其他链路为 {usual:.3g} GB/s。</translation>
    </message>
    <message>
      <source>Ranks call {operator} from {fewest:,} to {most:,} times a step.</source>
      <extracomment>diagnosis/detectors/more_work.py</extracomment>
      <translation>各 Rank 每个迭代调用 {operator} 的次数从 {fewest:,} 到 {most:,} 不等。</translation>
    </message>
    <message>
      <source>Give each rank as many samples, images or tokens a step as its peers.</source>
      <extracomment>diagnosis/detectors/more_work.py</extracomment>
      <translation>请让每个 Rank 每个迭代处理的样本、图像或 Token 数与同类 Rank 相同。</translation>
    </message>
    <message>
      <source>Rank {rank} takes {more} longer between all-to-alls, where its experts run, and keeps pace elsewhere.</source>
      <extracomment>diagnosis/detectors/more_work.py</extracomment>
      <translation>Rank {rank} 在两次 all-to-all 之间（即专家计算处）多耗时 {more}，其余部分正常。</translation>
    </message>
    <message>
      <source>Pack sequences to equal attention cost.</source>
      <extracomment>diagnosis/detectors/more_work.py</extracomment>
      <translation>请按注意力开销均等的方式打包序列。</translation>
    </message>
    <message>
      <source>Rank {rank} loses its time in {operator}, and keeps pace in dense matrix products.</source>
      <extracomment>diagnosis/detectors/more_work.py</extracomment>
      <translation>Rank {rank} 的时间损耗在 {operator} 上，稠密矩阵乘的速度正常。</translation>
    </message>
    <message>
      <source>Rank {rank} runs {operator} on {own}, where rank {peer} has {theirs}.</source>
      <extracomment>diagnosis/detectors/more_work.py</extracomment>
      <translation>Rank {rank} 的 {operator} 输入为 {own}，而 Rank {peer} 为 {theirs}。</translation>
    </message>
    <message>
      <source>Spread the tokens over the experts: raise the balancing loss, or move or replicate the hot experts.</source>
      <extracomment>diagnosis/detectors/more_work.py</extracomment>
      <translation>请将 Token 均摊到各专家：提高负载均衡损失的权重，或迁移、复制热点专家。</translation>
    </message>
    <message>
      <source>each stage waits {time} a step while the pipeline fills and drains</source>
      <extracomment>diagnosis/detectors/shared/bubble.py</extracomment>
      <translation>流水线填充和排空时，每个阶段每个迭代等待 {time}</translation>
    </message>
    <message>
      <source>It is {share} of the average rank's step.</source>
      <extracomment>diagnosis/detectors/shared/bubble.py</extracomment>
      <translation>它占各 Rank 平均迭代耗时的 {share}。</translation>
    </message>
    <message>
      <source>The gain assumes that smaller microbatches compute as efficiently.</source>
      <extracomment>diagnosis/detectors/shared/bubble.py</extracomment>
      <translation>该收益假定更小的微批次计算效率不变。</translation>
    </message>
    <message>
      <source>Split the batch into {split} times as many microbatches, or interleave that many virtual stages.</source>
      <extracomment>diagnosis/detectors/shared/bubble.py</extracomment>
      <translation>请将微批次数增加到 {split} 倍，或交错同样数量的虚拟阶段。</translation>
    </message>
    <message>
      <source>Reduce each bucket of gradients during the backward pass, as DDP does and Megatron's --overlap-grad-reduce.</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>在反向传播过程中逐桶归约梯度，如 DDP 和 Megatron 的 --overlap-grad-reduce。</translation>
    </message>
    <message>
      <source>Overlap them with computing: prefetch the next layer's, or split each as --tp-comm-overlap does.</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>让它们与计算重叠：预取下一层的数据，或像 --tp-comm-overlap 那样将其切分。</translation>
    </message>
    <message>
      <source>Overlap the experts' all-to-alls with another microbatch's computing, or with shared experts.</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>让专家的 all-to-all 与另一个微批次的计算或共享专家重叠。</translation>
    </message>
    <message>
      <source>They overlap as far as they can, so halve the bytes: send 16-bit values, or communicate less often.</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>它们已尽可能重叠，因此请将数据量减半：发送 16 位数值，或降低通信频率。</translation>
    </message>
    <message>
      <source>transfers take {time} a step while nothing computes</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>每个迭代有 {time} 只在传输而没有计算</translation>
    </message>
    <message>
      <source>Overlap communication with computing. The step table does not say which operations show.</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>让通信与计算重叠。迭代耗时表没有记录是哪些通信算子未被掩盖。</translation>
    </message>
    <message>
      <source>{share} of it is in {kind} operations, {count:,.0f} a step.</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>其中 {share} 来自 {kind} 通信，每个迭代 {count:,.0f} 次。</translation>
    </message>
    <message>
      <source>other</source>
      <extracomment>diagnosis/detectors/shared/communication.py</extracomment>
      <translation>其他</translation>
    </message>
    <message>
      <source>the devices idle {time} a step</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>设备每个迭代空闲 {time}</translation>
    </message>
    <message>
      <source>The step table does not say what they wait for.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>迭代耗时表未说明它们在等待什么。</translation>
    </message>
    <message>
      <source>the devices wait {time} a step while the host is busy with other things</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>Host 忙于其他事务时，设备每个迭代等待 {time}</translation>
    </message>
    <message>
      <source>Gaps of over {limit} hold most of it: {count:.3g} of them a step.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>主要是超过 {limit} 的空闲间隙，每个迭代 {count:.3g} 次。</translation>
    </message>
    <message>
      <source>Take that work out of the step, or move it to another thread: logging, metrics, checkpoints.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>请将日志、指标、检查点等工作移出迭代，或交给其他线程。</translation>
    </message>
    <message>
      <source>the devices wait {time} a step for the host to launch their next kernel</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>设备每个迭代有 {time} 在等待 Host 下发下一个 Kernel</translation>
    </message>
    <message>
      <source>A rank runs {count:,.0f} kernels a step. Half are shorter than {kernel}, and a gap averages {gap}.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>每个 Rank 每个迭代执行 {count:,.0f} 个 Kernel，其中一半短于 {kernel}，平均间隙为 {gap}。</translation>
    </message>
    <message>
      <source>Launch fewer, larger kernels: capture the step as a graph, compile it, or fuse operators.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>请下发更少、更大的 Kernel：将迭代捕获为图、编译模型或融合算子。</translation>
    </message>
    <message>
      <source>Run less Python between operators: compile the model, or use larger batches.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>请减少算子之间的 Python 开销：编译模型，或增大批次。</translation>
    </message>
    <message>
      <source>The host waits for the device {count:.0f} times a step, and the device then idles {time} in all.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>Host 每个迭代等待设备 {count:.0f} 次，随后设备共空闲 {time}。</translation>
    </message>
    <message>
      <source>Remove synchronisations such as .item(), .cpu() and printing tensors, so the host can run ahead.</source>
      <extracomment>diagnosis/detectors/shared/host.py</extracomment>
      <translation>请去掉 .item()、.cpu()、打印张量等同步操作，让 Host 能提前下发。</translation>
    </message>
    <message>
      <source>Rank {rank} calls it {count:,.0f} times a step, for {time} each on average.</source>
      <extracomment>diagnosis/detectors/shared/operator.py</extracomment>
      <translation>Rank {rank} 每个迭代调用它 {count:,.0f} 次，平均每次 {time}。</translation>
    </message>
    <message>
      <source>{operator} is {share} of all computing</source>
      <extracomment>diagnosis/detectors/shared/operator.py</extracomment>
      <translation>{operator} 占全部计算的 {share}</translation>
    </message>
    <message>
      <source>The gain is that of making it a tenth faster.</source>
      <extracomment>diagnosis/detectors/shared/operator.py</extracomment>
      <translation>收益按将其加快一成计算。</translation>
    </message>
    <message>
      <source>Make it a tenth faster: check its shapes, data type and FLOP/s under Operators, or use a fused kernel.</source>
      <extracomment>diagnosis/detectors/shared/operator.py</extracomment>
      <translation>将其加快一成：在“算子”页检查其 Shape、数据类型和 FLOP/s，或改用融合 Kernel。</translation>
    </message>
    <message>
      <source>the devices wait {time} a step for the data loader</source>
      <extracomment>diagnosis/detectors/shared/pauses.py</extracomment>
      <translation>设备每个迭代等待数据加载 {time}</translation>
    </message>
    <message>
      <source>Load the next batch during the step: raise num_workers and prefetch_factor, or read from faster storage.</source>
      <extracomment>diagnosis/detectors/shared/pauses.py</extracomment>
      <translation>请在迭代期间加载下一批数据：调大 num_workers 和 prefetch_factor，或改用更快的存储。</translation>
    </message>
    <message>
      <source>the devices wait {time} a step for Python's garbage collection</source>
      <extracomment>diagnosis/detectors/shared/pauses.py</extracomment>
      <translation>设备每个迭代等待 Python 垃圾回收 {time}</translation>
    </message>
    <message>
      <source>Call gc.freeze() after set-up, turn automatic collection off, and collect every few hundred steps.</source>
      <extracomment>diagnosis/detectors/shared/pauses.py</extracomment>
      <translation>请在初始化后调用 gc.freeze()，关闭自动回收，改为每几百个迭代回收一次。</translation>
    </message>
    <message>
      <source>the devices spend {time} a step on memory copies while nothing computes</source>
      <extracomment>diagnosis/detectors/shared/pauses.py</extracomment>
      <translation>设备每个迭代有 {time} 只在拷贝内存而没有计算</translation>
    </message>
    <message>
      <source>Copy from pinned memory with non_blocking=True, on a stream of its own and one batch ahead.</source>
      <extracomment>diagnosis/detectors/shared/pauses.py</extracomment>
      <translation>请使用锁页内存和 non_blocking=True，在单独的流上提前一个批次拷贝。</translation>
    </message>
    <message>
      <source>Most of the copying time is in “{name}”.</source>
      <extracomment>diagnosis/detectors/shared/pauses.py</extracomment>
      <translation>拷贝耗时主要在“{name}”。</translation>
    </message>
    <message>
      <source>Moving {share} of its work to the other stages would level them; the cost is that of this move.</source>
      <extracomment>diagnosis/detectors/stages.py</extracomment>
      <translation>将其 {share} 的工作移到其他阶段即可均衡；损耗按这一调整计算。</translation>
    </message>
    <message>
      <source>This stage has no other rank, but its calls of {operator} take {more} longer than on other stages.</source>
      <extracomment>diagnosis/detectors/stages.py</extracomment>
      <translation>该阶段没有其他 Rank，但其 {operator} 调用比其他阶段多耗时 {more}。</translation>
    </message>
    <message>
      <source>the work there is {more} above an even share, which is no fault of the card</source>
      <extracomment>diagnosis/detectors/workload.py</extracomment>
      <translation>其工作量比均分时多 {more}，并非卡的问题</translation>
    </message>
    <message>
      <source>{operator} varies by {spread} between ranks for the same call, against noise of {noise}.</source>
      <extracomment>diagnosis/detectors/workload.py</extracomment>
      <translation>{operator} 的同一次调用在各 Rank 间相差 {spread}，而噪声为 {noise}。</translation>
    </message>
    <message>
      <source>The job was still running when it was dumped: no operation had waited for a second.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>转储时任务仍在运行：没有任何操作等待超过一秒。</translation>
    </message>
    <message>
      <source>No hang is seen: the ranks were dumped at different moments of a running job.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>未发现卡死：各 Rank 是在任务运行中的不同时刻转储的。</translation>
    </message>
    <message>
      <source>The logs show a failure, but not which rank caused it. {log}, line {line}: {message}</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>日志显示发生了故障，但看不出由哪个 Rank 引起。{log} 第 {line} 行：{message}</translation>
    </message>
    <message>
      <source>The dumps are empty: the flight recorder was off, or nothing had run.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>转储文件为空：Flight Recorder 未开启，或尚未运行任何操作。</translation>
    </message>
    <message>
      <source>No hang is seen in these dumps, but not every rank's dump was read.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>这些转储文件中未发现卡死，但并未读到所有 Rank 的转储文件。</translation>
    </message>
    <message>
      <source>No rank waits in a collective. gloo records no send or receive, so a hang in one would not show.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>没有 Rank 在集合通信中等待。gloo 不记录发送和接收，因此看不到其中的卡死。</translation>
    </message>
    <message>
      <source>No hang: no rank waits in an operation, and the ranks agree on every collective.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>没有卡死：没有 Rank 在等待，各 Rank 的每次集合通信也都一致。</translation>
    </message>
    <message>
      <source>Nothing is known of ranks {ranks}, which may be at fault too.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>没有 Rank {ranks} 的任何记录，它们也可能有问题。</translation>
    </message>
    <message>
      <source>Also seen: {fact}</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>另外发现：{fact}</translation>
    </message>
    <message>
      <source>The dumps of ranks {ranks} are older than the others and were left out.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>Rank {ranks} 的转储早于其他 Rank，未纳入分析。</translation>
    </message>
    <message>
      <source>Only logs were read, and a rank whose log is not here looks silent. Flight-recorder dumps tell more.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>只读到了日志，缺少日志的 Rank 看起来会像没有输出。Flight Recorder 转储能提供更多信息。</translation>
    </message>
    <message>
      <source>gloo records a failed operation like a finished one. If the job timed out, add its logs.</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>gloo 对失败的操作和已完成的操作记录相同。如果任务超时了，请一并提供日志。</translation>
    </message>
    <message>
      <source>{log}, line {line}: {message}</source>
      <extracomment>diagnosis/hangs/judging.py</extracomment>
      <translation>{log} 第 {line} 行：{message}</translation>
    </message>
    <message>
      <source>Failed with an error</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>出错退出</translation>
    </message>
    <message>
      <source>Never entered</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>未进入</translation>
    </message>
    <message>
      <source>Left no record</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>未留下记录</translation>
    </message>
    <message>
      <source>Different collective</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>集合通信不一致</translation>
    </message>
    <message>
      <source>Different sizes or types</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>大小或类型不一致</translation>
    </message>
    <message>
      <source>Uneven data</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>数据量不均</translation>
    </message>
    <message>
      <source>Stuck device</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>设备卡住</translation>
    </message>
    <message>
      <source>Cycle of waits</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>循环等待</translation>
    </message>
    <message>
      <source>Nobody finished</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>均未完成</translation>
    </message>
    <message>
      <source>{who} never entered {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 一直没有进入 {operation}。</translation>
    </message>
    <message>
      <source>{who} left no dump, and the others stopped at {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 没有留下转储文件，其他 Rank 停在 {operation}。</translation>
    </message>
    <message>
      <source>{who} entered a different collective in place of {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 本应进入 {operation}，却进入了另一种集合通信。</translation>
    </message>
    <message>
      <source>{who} entered {operation} with other sizes or types.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 进入 {operation} 时使用了不同的大小或类型。</translation>
    </message>
    <message>
      <source>{who} left the training loop early, as when data runs out, and missed {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 提前离开了训练循环（如数据耗尽），错过了 {operation}。</translation>
    </message>
    <message>
      <source>{who} issued {operation}, but the device never got through it.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 已下发 {operation}，但设备一直没有执行完。</translation>
    </message>
    <message>
      <source>{who} entered operations in an order that deadlocks: the waits form a cycle.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 进入各操作的顺序导致死锁：等待关系构成了环。</translation>
    </message>
    <message>
      <source>Everybody entered {operation} and nobody finished: suspect the network or a device.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>所有 Rank 都进入了 {operation}，但均未完成：怀疑是网络或设备的问题。</translation>
    </message>
    <message>
      <source>{who} never entered operations that others wait in, such as {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 一直没有进入其他 Rank 正在等待的操作，如 {operation}。</translation>
    </message>
    <message>
      <source>{who} issued operations that their devices never got through, such as {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 下发的操作一直没有在设备上执行完，如 {operation}。</translation>
    </message>
    <message>
      <source>Read the rank's log and take its stack with py-spy dump: look for a blocked data loader, a lock, a held GIL, slow storage, or data that ran out.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>查看该 Rank 的日志，并用 py-spy dump 获取其调用栈：排查数据加载阻塞、锁、GIL 被占用、存储缓慢或数据耗尽。</translation>
    </message>
    <message>
      <source>The process probably died. Read the end of its log, and its host's dmesg for the OOM killer or a device fault.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>该进程很可能已退出。查看其日志末尾，并在所在主机的 dmesg 中查找 OOM killer 或设备故障。</translation>
    </message>
    <message>
      <source>Compare the two stacks, and find the branch or the caught exception that only some ranks take.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>对比两个调用栈，找出只有部分 Rank 走到的分支或捕获的异常。</translation>
    </message>
    <message>
      <source>Give the tensor the same shape and dtype on every rank. TORCH_DISTRIBUTED_DEBUG=DETAIL checks each call.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>让该张量在每个 Rank 上的形状和 dtype 相同。TORCH_DISTRIBUTED_DEBUG=DETAIL 会检查每次调用。</translation>
    </message>
    <message>
      <source>Give every rank the same number of batches (drop_last, or a padding sampler), or use DDP's join(). If the counts are equal, look for a collective that only some ranks call.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>让每个 Rank 的批次数相同（drop_last 或带补齐的采样器），或使用 DDP 的 join()。如果批次数本就相同，请查找只有部分 Rank 调用的集合通信。</translation>
    </message>
    <message>
      <source>Check the card (dmesg for Xid, nvidia-smi or npu-smi) and the rank's log for a device error. If it happens again, take the host out of the job.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>检查该卡（dmesg 中的 Xid、nvidia-smi 或 npu-smi），并在该 Rank 的日志中查找设备错误。如果再次发生，请将该主机移出任务。</translation>
    </message>
    <message>
      <source>Make every rank issue its operations in the same order, across all groups.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>让每个 Rank 在所有通信域中按相同的顺序下发操作。</translation>
    </message>
    <message>
      <source>Test the links and cards of these ranks (nccl-tests or hccl_test), and read their hosts' dmesg. NCCL_DEBUG=INFO or HCCL's plog shows which connection stalled.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>测试这些 Rank 的链路和卡（nccl-tests 或 hccl_test），并查看所在主机的 dmesg。NCCL_DEBUG=INFO 或 HCCL 的 plog 会显示哪条连接停滞。</translation>
    </message>
    <message>
      <source>Lower its memory use: a smaller micro-batch, recomputation or more sharding.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>降低其内存占用：减小微批次、开启重计算或增加切分。</translation>
    </message>
    <message>
      <source>Read its host's dmesg. SIGKILL mostly comes from the OOM killer or a memory limit.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>查看所在主机的 dmesg。SIGKILL 多来自 OOM killer 或内存限额。</translation>
    </message>
    <message>
      <source>These are candidates: the ranks disagree, and nothing shows which of them are right.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>这些只是候选：各 Rank 不一致，且无法判断哪一方正确。</translation>
    </message>
    <message>
      <source>This is not certain: the logs give no group and no sequence number to compare.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>此结论不确定：日志中没有可供比对的通信域和序号。</translation>
    </message>
    <message>
      <source>These are candidates: gloo records no send or receive, so one of them may only be waiting for another. Add their logs to tell them apart.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>这些只是候选：gloo 不记录发送和接收，其中某个可能只是在等另一个。请一并提供它们的日志以便区分。</translation>
    </message>
    <message>
      <source>These are candidates: they wait nowhere, but the group's members are not recorded.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>这些只是候选：它们没有在等待，但通信域的成员没有记录。</translation>
    </message>
    <message>
      <source>These are candidates: they wait nowhere, but the transfer's peer is not recorded.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>这些只是候选：它们没有在等待，但传输的对端没有记录。</translation>
    </message>
    <message>
      <source>This is not certain: a file that nobody collected looks the same as one that was never written.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>此结论不确定：漏收集的文件和从未写出的文件无法区分。</translation>
    </message>
    <message>
      <source>This is not certain: every dump that was read shows a rank that waits, and this one was not read.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>此结论不确定：已读取的转储都显示在等待，而这一份未能读取。</translation>
    </message>
    <message>
      <source>These are candidates: their records are alike, so none can be singled out.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>这些只是候选：它们的记录相同，无法确定是哪一个。</translation>
    </message>
    <message>
      <source>Any member may be at fault. Those named are the first to check: their hosts stopped issuing work sooner.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>任何成员都可能有问题。应先检查所列的 Rank：它们的 Host 更早停止了下发。</translation>
    </message>
    <message>
      <source>Rank {ranks}</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>Rank {ranks}</translation>
    </message>
    <message>
      <source>Ranks {ranks}</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>Rank {ranks}</translation>
    </message>
    <message>
      <source>collective</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>集合通信</translation>
    </message>
    <message>
      <source>the default group</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>默认通信域</translation>
    </message>
    <message>
      <source>an unrecorded group</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>未记录的通信域</translation>
    </message>
    <message>
      <source>group {name}</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>通信域 {name}</translation>
    </message>
    <message>
      <source>{call} of {group}</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{call}（{group}）</translation>
    </message>
    <message>
      <source>Rank {rank} did enter it, but {delay} after the others, who had timed out.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>Rank {rank} 最终进入了该操作，但比其他 Rank 晚 {delay}，那时它们已经超时。</translation>
    </message>
    <message>
      <source>Merely waiting: {ranks}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>只是在等待的 Rank：{ranks}。</translation>
    </message>
    <message>
      <source>Fix this error first: the other ranks' errors follow from it.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>先修复这个错误：其他 Rank 的错误都由它引起。</translation>
    </message>
    <message>
      <source>A process in {log}</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{log} 中的某个进程</translation>
    </message>
    <message>
      <source>{who} failed first: {error}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 最先出错：{error}。</translation>
    </message>
    <message>
      <source>{who} logged no timeout, while the others waited in {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 的日志中没有超时，而其他 Rank 在 {operation} 中等待。</translation>
    </message>
    <message>
      <source>{who} could not be read, and the others stopped at {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 的转储无法读取，其他 Rank 停在 {operation}。</translation>
    </message>
    <message>
      <source>{who} never answered {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 一直没有响应 {operation}。</translation>
    </message>
    <message>
      <source>{who} disagree on {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who} 在 {operation} 上不一致。</translation>
    </message>
    <message>
      <source>{who} went on to {operation} after the others had left the training loop, as with uneven data.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>其他 Rank 离开训练循环后，{who} 仍进入了 {operation}，像是数据量不均。</translation>
    </message>
    <message>
      <source>The others, such as rank {rank}, entered {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>其他 Rank（如 Rank {rank}）进入的是 {operation}。</translation>
    </message>
    <message>
      <source>The job got past this operation, but what it computed there is wrong.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>任务越过了这个操作，但在此处算出的结果是错的。</translation>
    </message>
    <message>
      <source>Other members have started or completed that operation, so it does not wait for them.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>其他成员已开始或完成该操作，因此它并非在等它们。</translation>
    </message>
    <message>
      <source>{who}: in {operation}, waiting for {others}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>{who}：处于 {operation}，在等 Rank {others}。</translation>
    </message>
    <message>
      <source>Rank {rank} had nothing unfinished in the default group.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>Rank {rank} 在默认通信域中没有未完成的操作。</translation>
    </message>
    <message>
      <source>Rank {rank} has no unfinished operation, so its host stopped issuing work.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>Rank {rank} 没有未完成的操作，说明其 Host 停止了下发。</translation>
    </message>
    <message>
      <source>The last operation of rank {rank} was {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>Rank {rank} 的最后一个操作是 {operation}。</translation>
    </message>
    <message>
      <source>Rank {rank} entered {operation}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>Rank {rank} 进入了 {operation}。</translation>
    </message>
    <message>
      <source>Called from {frames}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>调用位置：{frames}。</translation>
    </message>
    <message>
      <source>The host is not recorded; add the launcher's log to name it.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>没有记录所在主机；一并提供启动器的日志即可确定。</translation>
    </message>
    <message>
      <source>Host: {hosts}.</source>
      <extracomment>diagnosis/hangs/wording.py</extracomment>
      <translation>主机：{hosts}。</translation>
    </message>
    <message>
      <source>{count:,} of {total:,} communication operations are unmatched, on ranks {ranks}</source>
      <extracomment>diagnosis/matching/events.py</extracomment>
      <translation>{total:,} 个通信操作中有 {count:,} 个未匹配，位于 Rank {ranks}</translation>
    </message>
    <message>
      <source>The clocks of ranks {ranks} are not aligned with rank {first}: they share no operation with it</source>
      <extracomment>diagnosis/matching/events.py</extracomment>
      <translation>Rank {ranks} 的时钟未与 Rank {first} 对齐：它们之间没有共同的通信操作</translation>
    </message>
    <message>
      <source>No verdict: no slow rank shows in what could be checked. {lack} {remedy}</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>无法给出结论：在可检查的范围内未发现慢 Rank。{lack}{remedy}</translation>
    </message>
    <message>
      <source>{share} of the communication time was matched across ranks.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>{share} 的通信时间已在各 Rank 间匹配。</translation>
    </message>
    <message>
      <source>Waiting for ranks that were not read can show as exposed communication.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>对未读取 Rank 的等待可能显示为未掩盖的通信。</translation>
    </message>
    <message>
      <source>The capture does not record how many ranks the job has, so any others went unchecked.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>采集数据未记录作业的 Rank 总数，若还有其他 Rank，则未经检查。</translation>
    </message>
    <message>
      <source>Rank {ranks} was not read.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>未读取到 Rank {ranks}。</translation>
    </message>
    <message>
      <source>Ranks {ranks} were not read.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>未读取到 Rank {ranks}。</translation>
    </message>
    <message>
      <source>Profile every rank, and open the folder that holds them all.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>请采集所有 Rank，并打开包含全部 Rank 的文件夹。</translation>
    </message>
    <message>
      <source>Rank {ranks} has too little data to be compared.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 的数据太少，无法比较。</translation>
    </message>
    <message>
      <source>Ranks {ranks} have too little data to be compared.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 的数据太少，无法对比。</translation>
    </message>
    <message>
      <source>The communication of rank {ranks} could not be matched with the other ranks'.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 的通信无法与其他 Rank 匹配。</translation>
    </message>
    <message>
      <source>The communication of ranks {ranks} could not be matched with the other ranks'.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 的通信无法与其他 Rank 匹配。</translation>
    </message>
    <message>
      <source>Rank {ranks} recorded only part of the capture, so the rest was not checked.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 只记录了本次采集的一部分，其余部分未经检查。</translation>
    </message>
    <message>
      <source>Ranks {ranks} recorded only part of the capture, so the rest was not checked.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 只记录了本次采集的一部分，其余部分未经检查。</translation>
    </message>
    <message>
      <source>Record the same steps on every rank, and let the profiler finish writing.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>请在所有 Rank 上采集相同的迭代，并等待 Profiler 写完数据。</translation>
    </message>
    <message>
      <source>Rank {ranks} lacks collectives that the other members recorded.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 缺少其他成员已记录的集合通信。</translation>
    </message>
    <message>
      <source>Ranks {ranks} lack collectives that the other members recorded.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 缺少其他成员已记录的集合通信。</translation>
    </message>
    <message>
      <source>Rank {ranks} lacks kernels that its peers recorded, so its time cannot be judged.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 缺少同类 Rank 已记录的 Kernel，无法判断其耗时。</translation>
    </message>
    <message>
      <source>Ranks {ranks} lack kernels that their peers recorded, so their time cannot be judged.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Rank {ranks} 缺少同类 Rank 已记录的 Kernel，无法判断其耗时。</translation>
    </message>
    <message>
      <source>A profiler drops records when its buffers fill: record fewer steps, and check that the copy is whole.</source>
      <extracomment>diagnosis/verdict/coverage.py</extracomment>
      <translation>Profiler 的缓冲区写满后会丢弃记录：请减少采集的迭代数，并检查文件是否复制完整。</translation>
    </message>
    <message>
      <source>No verdict: the ranks' operations do not pair up. Record the same steps on every rank, with groups.</source>
      <extracomment>diagnosis/verdict/judging.py</extracomment>
      <translation>无法得出结论：各 Rank 的通信操作无法配对。请在所有 Rank 上采集相同的迭代，并记录通信域。</translation>
    </message>
    <message>
      <source>No verdict: one rank has no peers to be compared with. Open the folder that holds all ranks.</source>
      <extracomment>diagnosis/verdict/judging.py</extracomment>
      <translation>无法得出结论：只有一个 Rank，没有可对比的对象。请打开包含所有 Rank 的文件夹。</translation>
    </message>
    <message>
      <source>No verdict: fewer than two ranks have step times or shared communication.</source>
      <extracomment>diagnosis/verdict/judging.py</extracomment>
      <translation>无法得出结论：有迭代耗时或共同通信的 Rank 不足两个。</translation>
    </message>
    <message>
      <source>All ranks</source>
      <extracomment>diagnosis/verdict/remedies.py</extracomment>
      <translation>全部 Rank</translation>
    </message>
    <message>
      <source>Each gain is that of its fix alone, so they need not add up.</source>
      <extracomment>diagnosis/verdict/remedies.py</extracomment>
      <translation>每项收益都是单独修复时的收益，不能简单相加。</translation>
    </message>
    <message>
      <source>≈ marks a rough figure.</source>
      <extracomment>diagnosis/verdict/remedies.py</extracomment>
      <translation>≈ 表示粗略估计。</translation>
    </message>
    <message>
      <source>→ leads to the gain once the other findings are fixed.</source>
      <extracomment>diagnosis/verdict/remedies.py</extracomment>
      <translation>→ 之后是其他问题修复后的收益。</translation>
    </message>
    <message>
      <source>Fixing all the slow ranks regains {share} of step time.</source>
      <extracomment>diagnosis/verdict/remedies.py</extracomment>
      <translation>修复全部慢卡可挽回 {share} 的迭代耗时。</translation>
    </message>
    <message>
      <source>Replayed unchanged, the job is {error} off its measured step time.</source>
      <extracomment>diagnosis/verdict/remedies.py</extracomment>
      <translation>原样回放与实测迭代耗时相差 {error}。</translation>
    </message>
    <message>
      <source>The critical path: {parts}.</source>
      <extracomment>diagnosis/verdict/remedies.py</extracomment>
      <translation>关键路径：{parts}。</translation>
    </message>
    <message>
      <source>The ranks share a machine's cores, so delays under {share} that the scheduler can cause are left out.</source>
      <extracomment>diagnosis/verdict/shared_cores.py</extracomment>
      <translation>各 Rank 共用一台机器的 CPU 核心，因此可能由调度引起且低于 {share} 的延迟未计入。</translation>
    </message>
    <message>
      <source>Slow compute</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>计算慢</translation>
    </message>
    <message>
      <source>Low core frequency</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>核心降频</translation>
    </message>
    <message>
      <source>Host-bound</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>Host 侧瓶颈</translation>
    </message>
    <message>
      <source>Garbage collection</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>垃圾回收</translation>
    </message>
    <message>
      <source>Slow data loader</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>数据加载慢</translation>
    </message>
    <message>
      <source>Slow link</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>慢链路</translation>
    </message>
    <message>
      <source>Heavy pipeline stage</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>流水线阶段过重</translation>
    </message>
    <message>
      <source>Uneven workload</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>负载不均</translation>
    </message>
    <message>
      <source>Unknown cause</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>原因未知</translation>
    </message>
    <message>
      <source>Slow copies</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>拷贝慢</translation>
    </message>
    <message>
      <source>Hang</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>卡死</translation>
    </message>
    <message>
      <source>Exposed communication</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>未掩盖的通信</translation>
    </message>
    <message>
      <source>Pipeline bubble</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>流水线气泡</translation>
    </message>
    <message>
      <source>Dominant operator</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>主导算子</translation>
    </message>
    <message>
      <source>Computing</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>计算</translation>
    </message>
    <message>
      <source>Copies</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>内存拷贝</translation>
    </message>
    <message>
      <source>Data loader</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>数据加载</translation>
    </message>
    <message>
      <source>Waiting for the host</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>等待 Host</translation>
    </message>
    <message>
      <source>persistent</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>持续出现</translation>
    </message>
    <message>
      <source>began at step {first}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>自迭代 {first} 起出现</translation>
    </message>
    <message>
      <source>intermittent, in steps {steps}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>间歇出现于迭代 {steps}</translation>
    </message>
    <message>
      <source>once, in step {first}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>仅在迭代 {first} 出现一次</translation>
    </message>
    <message>
      <source>moves between ranks</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>在不同 Rank 间转移</translation>
    </message>
    <message>
      <source>{who} costs {share} of every step: {reason}. {advice}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{who} 使每个迭代损耗 {share}：{reason}。{advice}</translation>
    </message>
    <message>
      <source>{who} cost {share} of every step: {reason}. {advice}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{who} 使每个迭代损耗 {share}：{reason}。{advice}</translation>
    </message>
    <message>
      <source>{who} costs {share} of step time: {reason}. {advice}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{who} 造成的损耗占迭代耗时的 {share}：{reason}。{advice}</translation>
    </message>
    <message>
      <source>{who} cost {share} of step time: {reason}. {advice}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{who} 造成的损耗占迭代耗时的 {share}：{reason}。{advice}</translation>
    </message>
    <message>
      <source>{who} will cost {share} of step time once the other findings are fixed: {reason}. {advice}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其他问题修复后，{who} 造成的损耗将占迭代耗时的 {share}：{reason}。{advice}</translation>
    </message>
    <message>
      <source>its kernels take {slowdown} longer than its peers'</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其 Kernel 耗时比同类 Rank 长 {slowdown}</translation>
    </message>
    <message>
      <source>their kernels take {slowdown} longer than their peers'</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>它们的 Kernel 耗时比同类 Rank 长 {slowdown}</translation>
    </message>
    <message>
      <source>its cores run at a lower clock, so kernels take {slowdown} longer</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其核心频率偏低，Kernel 耗时增加 {slowdown}</translation>
    </message>
    <message>
      <source>their cores run at a lower clock, so kernels take {slowdown} longer</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>它们的核心频率偏低，Kernel 耗时增加 {slowdown}</translation>
    </message>
    <message>
      <source>its device waits for the host {excess} a step longer than its peers'</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其设备每迭代等待 Host 的时间比同类 Rank 多 {excess}</translation>
    </message>
    <message>
      <source>their devices wait for the host {excess} a step longer than their peers'</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>它们的设备每迭代等待 Host 的时间比同类 Rank 多 {excess}</translation>
    </message>
    <message>
      <source>Python garbage collection stalls it for {excess}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>Python 垃圾回收使其停顿 {excess}</translation>
    </message>
    <message>
      <source>Python garbage collection stalls them for {excess}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>Python 垃圾回收使它们停顿 {excess}</translation>
    </message>
    <message>
      <source>it waits {excess} longer for its data loader</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其等待数据加载的时间多出 {excess}</translation>
    </message>
    <message>
      <source>they wait {excess} longer for their data loaders</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>它们等待数据加载的时间多出 {excess}</translation>
    </message>
    <message>
      <source>its memory copies take {excess} a step longer than its peers'</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其内存拷贝每个迭代比同类 Rank 多耗时 {excess}</translation>
    </message>
    <message>
      <source>their memory copies take {excess} a step longer than their peers'</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>它们的内存拷贝每个迭代比同类 Rank 多耗时 {excess}</translation>
    </message>
    <message>
      <source>transfers there take {slowdown} longer than elsewhere</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>此处的传输耗时比别处长 {slowdown}</translation>
    </message>
    <message>
      <source>this pipeline stage computes {slowdown} longer than the others</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>该流水线阶段的计算耗时比其他阶段长 {slowdown}</translation>
    </message>
    <message>
      <source>the work is uneven, and the late rank keeps changing</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>负载不均，最晚到达的 Rank 不断变化</translation>
    </message>
    <message>
      <source>the others wait {excess} a step for it</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其他 Rank 每迭代要等它 {excess}</translation>
    </message>
    <message>
      <source>the others wait {excess} a step for them</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其他 Rank 每迭代要等它们 {excess}</translation>
    </message>
    <message>
      <source>The device is idle {own} a step, against {usual} on its peers.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>设备每迭代空闲 {own}，同类 Rank 为 {usual}。</translation>
    </message>
    <message>
      <source>The device stands still for {own} a step during garbage collection, against {usual} on its peers.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>设备每迭代因垃圾回收停顿 {own}，同类 Rank 为 {usual}。</translation>
    </message>
    <message>
      <source>The device waits {own} a step for the data loader, against {usual} on its peers.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>设备每迭代等待数据加载 {own}，同类 Rank 为 {usual}。</translation>
    </message>
    <message>
      <source>Copies hold the device up for {own} a step, against {usual} on its peers.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>拷贝使设备每个迭代停顿 {own}，同类 Rank 为 {usual}。</translation>
    </message>
    <message>
      <source>With every member present, transfers take {own} a step, against {usual} on comparable links.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>所有成员到齐后，每迭代传输耗时 {own}，同类链路为 {usual}。</translation>
    </message>
    <message>
      <source>The stage computes for {own} a step, against {usual} on the other stages.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>该阶段每迭代计算 {own}，其他阶段为 {usual}。</translation>
    </message>
    <message>
      <source>A rank with more than its share computes for {own} a step, against {usual} for an even share.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>负载偏重的 Rank 每迭代计算 {own}，负载均衡时为 {usual}。</translation>
    </message>
    <message>
      <source>The time in question is {own} a step, against {usual} on peers.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>相关耗时为每迭代 {own}，同类 Rank 为 {usual}。</translation>
    </message>
    <message>
      <source>Kernels take {own} a step, against {usual} on its peers.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>Kernel 每迭代耗时 {own}，同类 Rank 为 {usual}。</translation>
    </message>
    <message>
      <source>Check the card: temperature, errors, and other processes on it.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请检查该卡的温度、报错以及卡上的其他进程。</translation>
    </message>
    <message>
      <source>Check the card's cooling and power limit.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请检查该卡的散热和功耗上限。</translation>
    </message>
    <message>
      <source>Check the host: CPU contention, core binding, and the calls behind the longest idle gaps.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请检查主机的 CPU 争用、绑核，以及造成最长空闲间隙的调用。</translation>
    </message>
    <message>
      <source>Turn automatic collection off, and call gc.collect() on all ranks at the same step.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请关闭自动垃圾回收，并让所有 Rank 在同一迭代调用 gc.collect()。</translation>
    </message>
    <message>
      <source>Check the storage that it reads from, and raise the loader's workers or prefetch.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请检查所读取的存储，并增大数据加载的进程数或预取量。</translation>
    </message>
    <message>
      <source>Check the card's PCIe link width and speed, its NUMA binding, and that its batches are pinned.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请检查该卡的 PCIe 链路宽度和速率、NUMA 绑定，以及批数据是否使用锁页内存。</translation>
    </message>
    <message>
      <source>Check the cables, ports and error counters between these ranks.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请检查这些 Rank 之间的线缆、端口和错误计数。</translation>
    </message>
    <message>
      <source>Move layers from this stage to the others.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请将该阶段的部分层移到其他阶段。</translation>
    </message>
    <message>
      <source>Balance sequence lengths across data-parallel ranks, or tokens across experts.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请均衡各数据并行 Rank 的序列长度，或各专家的 Token 数。</translation>
    </message>
    <message>
      <source>Capture every rank, and keep the files that hold its kernels.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请采集所有 Rank，并保留含有其 Kernel 的文件。</translation>
    </message>
    <message>
      <source>Find the code that only this rank runs: the operator table shows the extra calls.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>请查找只在该 Rank 上运行的代码：算子表列出了多出的调用。</translation>
    </message>
    <message>
      <source>about {share}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{share} 左右</translation>
    </message>
    <message>
      <source>The groups that lack these ranks take longer than whole ones.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>缺少这些 Rank 的通信域比成员齐全的通信域耗时更长。</translation>
    </message>
    <message>
      <source>It shows in {count} of {all} steps.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>共 {all} 个迭代，其中 {count} 个出现此问题。</translation>
    </message>
    <message>
      <source>It keeps {count} of the ranks waiting, by up to {time} a step.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>它使 {count} 个 Rank 等待，每迭代最多 {time}。</translation>
    </message>
    <message>
      <source>Other findings hide part of it: once they are fixed, it costs {share}.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>其影响被其他问题部分掩盖：其他问题修复后，损耗为 {share}。</translation>
    </message>
    <message>
      <source>All ranks can regain {share} of step time: {reason}. {advice}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>所有 Rank 可挽回 {share} 的迭代耗时：{reason}。{advice}</translation>
    </message>
    <message>
      <source>No slow rank: none costs {share} of step time.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>未发现慢卡：各 Rank 的损耗均低于迭代耗时的 {share}。</translation>
    </message>
    <message>
      <source>The step goes to: {parts}.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>迭代耗时构成：{parts}。</translation>
    </message>
    <message>
      <source>No verdict: no rank stands out, but the replay does not fit this job, so a delay may have gone unseen.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>无法得出结论：没有 Rank 明显异常，但回放与该任务不吻合，可能有未发现的延迟。</translation>
    </message>
    <message>
      <source>Costs are rough: the replay is {error} off the measured step time, so it lacks some dependency.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>损耗为粗略估计：回放与实测迭代耗时相差 {error}，说明缺少某些依赖关系。</translation>
    </message>
    <message>
      <source>Costs are estimates from step summaries; a replay needs each rank's communication operations.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>损耗是根据迭代汇总数据估算的；回放需要每个 Rank 的通信操作。</translation>
    </message>
    <message>
      <source>Costs are estimates: not every rank has its kernels, so the time between operations stands in.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>损耗为估算值：部分 Rank 没有 Kernel 数据，改用通信操作之间的间隔代替。</translation>
    </message>
    <message>
      <source>Ranks {ranks} are missing, so costs are estimates.</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>缺少 Rank {ranks}，损耗为估算值。</translation>
    </message>
    <message>
      <source>Rank {ranks} on {host}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{host} 上的 Rank {ranks}</translation>
    </message>
    <message>
      <source>Ranks {ranks}, all of {host},</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{host} 整机的 Rank {ranks}</translation>
    </message>
    <message>
      <source>Ranks {ranks} on {host}</source>
      <extracomment>diagnosis/verdict/wording.py</extracomment>
      <translation>{host} 上的 Rank {ranks}</translation>
    </message>
    <message>
      <source>Adding up the communication</source>
      <extracomment>diagnosis/views/communication/study.py</extracomment>
      <translation>汇总通信数据</translation>
    </message>
    <message>
      <source>Overlap it with computation (Megatron: --overlap-grad-reduce and --overlap-param-gather).</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>请用计算掩盖该通信（Megatron：--overlap-grad-reduce 和 --overlap-param-gather）。</translation>
    </message>
    <message>
      <source>Use a smaller TP, or overlap it with the matrix products (Megatron: --tp-comm-overlap).</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>请减小 TP，或用矩阵乘掩盖该通信（Megatron：--tp-comm-overlap）。</translation>
    </message>
    <message>
      <source>Use a smaller CP, or a ring algorithm, which sends while attention computes.</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>请减小 CP，或改用可在计算注意力时同时发送的 Ring 算法。</translation>
    </message>
    <message>
      <source>Keep each expert group inside a host, or overlap dispatch with expert computation.</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>请将每个专家通信域放在同一主机内，或用专家计算掩盖分发通信。</translation>
    </message>
    <message>
      <source>{indicator} is {gap} longer on rank {high} than on rank {low}, which is {share} of a step.</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>{indicator}：Rank {high} 比 Rank {low} 长 {gap}，占迭代耗时的 {share}。</translation>
    </message>
    <message>
      <source>Tensor-parallel groups cross hosts ({count} of {total}, such as tp ({ranks})), so every layer waits for the network. Choose a TP that divides the ranks of one host, and grow PP or DP instead.</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>张量并行通信域跨主机（{total} 个中有 {count} 个，如 tp ({ranks})），每一层都要等待网络。请选择能整除单机 Rank 数的 TP，转而增大 PP 或 DP。</translation>
    </message>
    <message>
      <source>The pipeline bubble is {share} of the step: an average rank is blocked in sends and receives for {time}. Rule out a slow rank or stage first; then use more microbatches, virtual stages or a smaller PP.</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>流水线空泡占迭代耗时的 {share}：平均每个 Rank 在收发上阻塞 {time}。请先排除慢卡或慢阶段，再增加微批次数、使用虚拟流水线或减小 PP。</translation>
    </message>
    <message>
      <source>The stages are uneven: stage {stage} computes for {time} a step, {excess} more than the others, which wait for it. Move layers from it to lighter stages.</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>各阶段负载不均：阶段 {stage} 每迭代计算 {time}，比其他阶段多 {excess}，其他阶段都要等它。请将其部分层移到较轻的阶段。</translation>
    </message>
    <message>
      <source>{kind} communication is not overlapped for {time}, {share} of the step.</source>
      <extracomment>diagnosis/views/layout/advice.py</extracomment>
      <translation>{kind} 通信有 {time} 未被掩盖，占迭代耗时的 {share}。</translation>
    </message>
    <message>
      <source>host {number}</source>
      <extracomment>diagnosis/views/layout/hosts.py</extracomment>
      <translation>主机 {number}</translation>
    </message>
    <message>
      <source>Computing (not overlapped)</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>纯计算</translation>
    </message>
    <message>
      <source>Overlapped</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>通信（已掩盖）</translation>
    </message>
    <message>
      <source>Communication (not overlapped)</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>通信（未掩盖）</translation>
    </message>
    <message>
      <source>Free</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>空闲</translation>
    </message>
    <message>
      <source>Preparing</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>准备</translation>
    </message>
    <message>
      <source>Communication (not overlapped, without receives)</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>通信（未掩盖，不含接收）</translation>
    </message>
    <message>
      <source>Stage</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>阶段耗时</translation>
    </message>
    <message>
      <source>Bubble (receives)</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>空泡（接收）</translation>
    </message>
    <message>
      <source>Pipeline wait</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>流水线等待</translation>
    </message>
    <message>
      <source>Total</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>总计</translation>
    </message>
    <message>
      <source>Computing ratio</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>计算占比</translation>
    </message>
    <message>
      <source>Communication ratio</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>通信占比</translation>
    </message>
    <message>
      <source>{indicator}, max</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>{indicator}，最大值</translation>
    </message>
    <message>
      <source>{indicator}, min</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>{indicator}，最小值</translation>
    </message>
    <message>
      <source>{indicator}, range</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>{indicator}，极差</translation>
    </message>
    <message>
      <source>{indicator}, sum of stage maxima</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>{indicator}，各阶段最大值之和</translation>
    </message>
    <message>
      <source>{kind} communication</source>
      <extracomment>diagnosis/views/layout/indicators.py</extracomment>
      <translation>{kind} 通信</translation>
    </message>
    <message>
      <source>Measuring each rank's time</source>
      <extracomment>diagnosis/views/layout/study.py</extracomment>
      <translation>统计各 Rank 的耗时</translation>
    </message>
    <message>
      <source>Rank {rank} holds the most memory: {allocated} allocated, in a pool of {reserved}.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>Rank {rank} 占用内存最多：已分配 {allocated}，内存池为 {reserved}。</translation>
    </message>
    <message>
      <source>Rank {rank} holds the most memory: {allocated} allocated.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>Rank {rank} 占用内存最多：已分配 {allocated}。</translation>
    </message>
    <message>
      <source>This profile has no memory records.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>此性能数据没有内存记录。</translation>
    </message>
    <message>
      <source>Ranks {ranks} have no memory records.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>Rank {ranks} 没有内存记录。</translation>
    </message>
    <message>
      <source>On a CPU, only what was allocated during the capture is counted, so weights are left out.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>在 CPU 上只统计采集期间分配的内存，因此不含权重。</translation>
    </message>
    <message>
      <source>Likewise on ranks {ranks}.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>Rank {ranks} 也是如此。</translation>
    </message>
    <message>
      <source>Rank {rank} ran out of memory: an allocation of {size} failed.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>Rank {rank} 内存不足：申请 {size} 失败。</translation>
    </message>
    <message>
      <source>See which operator asked for it, and what holds the rest.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>请查看是哪个算子申请的，以及其余内存被谁占用。</translation>
    </message>
    <message>
      <source>Rank {rank} ends each step with {size} more allocated, over all {steps} steps.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>在全部 {steps} 个迭代中，Rank {rank} 每个迭代结束时都多占用 {size}。</translation>
    </message>
    <message>
      <source>At that rate its card is full within {steps:,} steps.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>照此速度，该卡的内存将在 {steps:,} 个迭代内耗尽。</translation>
    </message>
    <message>
      <source>Look for tensors that outlive their step, such as a logged loss.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>请查找迭代结束后仍被引用的张量，例如为记日志而保留的 loss。</translation>
    </message>
    <message>
      <source>Rank {rank} fills {share} of its card's {capacity}.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>Rank {rank} 占用了该卡 {capacity} 内存的 {share}。</translation>
    </message>
    <message>
      <source>A longer batch may run out of memory. Recompute activations, or use smaller microbatches.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>遇到更长的批次可能内存不足。请开启激活重计算，或减小微批次。</translation>
    </message>
    <message>
      <source>Rank {rank} peaks at {size}, {share} above its peers' {usual}.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>Rank {rank} 的峰值为 {size}，比同类 Rank 的 {usual} 高 {share}。</translation>
    </message>
    <message>
      <source>Compare what holds its peak with what holds a peer's.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>请对比它与同类 Rank 在峰值时的内存构成。</translation>
    </message>
    <message>
      <source>Stage {stage} peaks at {size}, and stage {other} at only {least}.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>流水线阶段 {stage} 的峰值为 {size}，而阶段 {other} 仅为 {least}。</translation>
    </message>
    <message>
      <source>If memory limits the job, recompute activations on that stage alone, or move layers off it.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>若作业受内存限制，可只在该阶段开启激活重计算，或从该阶段移走几层。</translation>
    </message>
    <message>
      <source>Even at its peak, rank {rank} leaves {size} of its pool unused ({share}).</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>即使在峰值时，Rank {rank} 的内存池仍有 {size} 未使用（{share}）。</translation>
    </message>
    <message>
      <source>The pool is fragmented, or keeps what an earlier phase needed. Try expandable_segments:True in the allocator's settings.</source>
      <extracomment>diagnosis/views/memory/notes.py</extracomment>
      <translation>内存池存在碎片，或仍保留着此前所需的内存。可在分配器配置中尝试 expandable_segments:True。</translation>
    </message>
    <message>
      <source>At {time:,.1f} ms, {operator} failed to get {size}, with {allocated} already allocated.</source>
      <extracomment>diagnosis/views/memory/study.py</extracomment>
      <translation>在 {time:,.1f} ms 处，{operator} 申请 {size} 失败，此时已分配 {allocated}。</translation>
    </message>
    <message>
      <source>the job</source>
      <extracomment>diagnosis/views/memory/study.py</extracomment>
      <translation>作业</translation>
    </message>
    <message>
      <source>Times that the pool gave memory back: {count:,}. That stalls the card; it follows empty_cache(), or an allocation that failed and was tried again.</source>
      <extracomment>diagnosis/views/memory/study.py</extracomment>
      <translation>内存池归还内存 {count:,} 次。这会使卡停顿，原因是调用了 empty_cache()，或分配失败后重试。</translation>
    </message>
    <message>
      <source>Operators run on the AI CPU</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>有算子运行在 AI CPU 上</translation>
    </message>
    <message>
      <source>Give them a data type that the AI Cores support (often int32 for int64, float32 for double), or replace them.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>改用 AI Core 支持的数据类型（通常以 int32 代替 int64，以 float32 代替 double），或替换这些算子。</translation>
    </message>
    <message>
      <source>The gain is an upper limit: each call shrinks to 20 µs.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>收益为上限：假设每次调用缩短到 20 µs。</translation>
    </message>
    <message>
      <source>Kernels leave cores without work</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>Kernel 没有用满所有核</translation>
    </message>
    <message>
      <source>Choose sizes that cut into a multiple of the core count, or use a larger micro-batch.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>选用切分后为核数整数倍的尺寸，或增大微批次。</translation>
    </message>
    <message>
      <source>The gain is an upper limit: the same work is spread evenly over all cores.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>收益为上限：假设同样的工作量均摊到所有核上。</translation>
    </message>
    <message>
      <source>Kernels keep none of their core's pipes busy</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>Kernel 没有用满核内任何一条流水</translation>
    </message>
    <message>
      <source>Pad inner dimensions to multiples of 256 (128 for attention), or try the kernels of a newer CANN.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>将内轴补齐到 256 的倍数（注意力为 128），或尝试较新版本 CANN 的 Kernel。</translation>
    </message>
    <message>
      <source>The gain is an upper limit: each kernel's busiest pipe reaches 80 %.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>收益为上限：假设每个 Kernel 最忙的流水达到 80%。</translation>
    </message>
    <message>
      <source>Tensors are converted between memory formats</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>张量在不同内存格式之间转换</translation>
    </message>
    <message>
      <source>Keep one format: torch.channels_last on a GPU, torch.npu.config.allow_internal_format = False on Ascend.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>统一格式：GPU 上使用 torch.channels_last，昇腾上设置 torch.npu.config.allow_internal_format = False。</translation>
    </message>
    <message>
      <source>The gain is an upper limit: the conversions go, and the other kernels stay as fast.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>收益为上限：假设转换全部消除，其他 Kernel 速度不变。</translation>
    </message>
    <message>
      <source>Every kernel has a dynamic shape, so the host prepares each call anew</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>所有 Kernel 都是动态 Shape，Host 每次调用都要重新准备</translation>
    </message>
    <message>
      <source>Call torch.npu.set_compile_mode(jit_compile=False); if the shapes are fixed, capture the step as a graph.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>调用 torch.npu.set_compile_mode(jit_compile=False)；若 Shape 固定，可将迭代捕获为图。</translation>
    </message>
    <message>
      <source>The gain is an upper limit: up to 100 µs of the idle time before each kernel goes.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>收益为上限：假设每个 Kernel 之前的空闲时间最多减少 100 µs。</translation>
    </message>
    <message>
      <source>The gain assumes that the fused kernel takes as long as the main kernel of those that it replaces.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>收益假设融合 Kernel 的耗时与被替换的主 Kernel 相同。</translation>
    </message>
    <message>
      <source>Reading operators</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>正在读取算子</translation>
    </message>
    <message>
      <source>Rank {rank} launches {calls:,.0f} such kernels a step.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>Rank {rank} 每个迭代下发 {calls:,.0f} 个此类 Kernel。</translation>
    </message>
    <message>
      <source>Rank {rank} would save {time} a step, in {calls:,.0f} calls.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>Rank {rank} 每个迭代可节省 {time}，涉及 {calls:,.0f} 次调用。</translation>
    </message>
    <message>
      <source>Some ranks have no kernels, so the saving was spread evenly over each stage's computing.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>部分 Rank 没有 Kernel，因此节省的时间均摊到了各流水线阶段的计算上。</translation>
    </message>
    <message>
      <source>Advice is priced by replaying the job, which needs the kernels or the communication of most ranks.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>建议的收益通过回放任务得出，这需要大多数 Rank 的 Kernel 或通信数据。</translation>
    </message>
    <message>
      <source>No rule that this profile can test would regain {share} of step time. The rules look for AI CPU operators, poorly filled cores and dynamic shapes, which Ascend records from Level1, and for format conversions and known fusions.</source>
      <extracomment>diagnosis/views/operators/advice.py</extracomment>
      <translation>这份数据能检验的规则中，没有一条能节省 {share} 的迭代耗时。规则检查 AI CPU 算子、核未用满和动态 Shape（昇腾从 Level1 起记录），以及格式转换和已知的融合。</translation>
    </message>
    <message>
      <source>Expert load needs the shapes of grouped matrix multiplications, or the sizes of the all-to-all operations around them, from at least two ranks of an expert group.</source>
      <extracomment>diagnosis/views/operators/experts.py</extracomment>
      <translation>专家负载需要同一专家通信域中至少两个 Rank 的分组矩阵乘 Shape，或其前后 all-to-all 通信的数据量。</translation>
    </message>
    <message>
      <source>Attention runs as separate kernels</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>注意力由多个独立 Kernel 完成</translation>
    </message>
    <message>
      <source>Use flash attention: scaled_dot_product_attention.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>使用 Flash Attention：scaled_dot_product_attention。</translation>
    </message>
    <message>
      <source>Use torch_npu.npu_fusion_attention.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>使用 torch_npu.npu_fusion_attention。</translation>
    </message>
    <message>
      <source>RMS norm runs as separate kernels</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>RMSNorm 由多个独立 Kernel 完成</translation>
    </message>
    <message>
      <source>Use a fused norm: torch.nn.RMSNorm.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>使用融合的归一化：torch.nn.RMSNorm。</translation>
    </message>
    <message>
      <source>Use torch_npu.npu_rms_norm.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>使用 torch_npu.npu_rms_norm。</translation>
    </message>
    <message>
      <source>Rotary embedding runs as separate kernels</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>旋转位置编码由多个独立 Kernel 完成</translation>
    </message>
    <message>
      <source>Fuse it with torch.compile.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>用 torch.compile 融合。</translation>
    </message>
    <message>
      <source>Use torch_npu.npu_rotary_mul.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>使用 torch_npu.npu_rotary_mul。</translation>
    </message>
    <message>
      <source>SwiGLU runs as separate kernels</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>SwiGLU 由多个独立 Kernel 完成</translation>
    </message>
    <message>
      <source>Use torch_npu.npu_swiglu.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>使用 torch_npu.npu_swiglu。</translation>
    </message>
    <message>
      <source>The Adam update runs as separate kernels</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>Adam 更新由多个独立 Kernel 完成</translation>
    </message>
    <message>
      <source>Pass fused=True to the optimizer.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>给优化器传入 fused=True。</translation>
    </message>
    <message>
      <source>Use torch_npu.optim.NpuFusedAdamW.</source>
      <extracomment>diagnosis/views/operators/fusions.py</extracomment>
      <translation>使用 torch_npu.optim.NpuFusedAdamW。</translation>
    </message>
    <message>
      <source>set by you</source>
      <extracomment>diagnosis/views/operators/peaks.py</extracomment>
      <translation>由你设置</translation>
    </message>
    <message>
      <source>cube cores × clock × 8,192, from this profile's counters</source>
      <extracomment>diagnosis/views/operators/peaks.py</extracomment>
      <translation>Cube 核数 × 频率 × 8,192，取自这份数据的计数器</translation>
    </message>
    <message>
      <source>Only matrix multiplication and attention are counted, recomputation included: {share} of kernel time.</source>
      <extracomment>diagnosis/views/operators/rates.py</extracomment>
      <translation>只统计矩阵乘和注意力（含重计算），占 Kernel 耗时的 {share}。</translation>
    </message>
    <message>
      <source>Attention with a mask is taken as causal, which halves its FLOP; the files do not say.</source>
      <extracomment>diagnosis/views/operators/rates.py</extracomment>
      <translation>文件未记录注意力是否为因果；带掩码的按因果处理，FLOP 减半。</translation>
    </message>
    <message>
      <source>{types} has no known peak on this device, and is held against the 16-bit one.</source>
      <extracomment>diagnosis/views/operators/rates.py</extracomment>
      <translation>此设备上 {types} 的峰值未知，按 16 位峰值比较。</translation>
    </message>
    <message>
      <source>A rate above the peak means that the peak is too low, or that the kernel skips work.</source>
      <extracomment>diagnosis/views/operators/rates.py</extracomment>
      <translation>算力高于峰值，说明峰值偏低，或 Kernel 跳过了部分计算。</translation>
    </message>
    <message>
      <source>Summing the range</source>
      <extracomment>diagnosis/views/operators/stretches.py</extracomment>
      <translation>正在汇总区间</translation>
    </message>
    <message>
      <source>Ranks {ranks} have no kernels here, and are left out.</source>
      <extracomment>diagnosis/views/operators/study.py</extracomment>
      <translation>Rank {ranks} 在此没有 Kernel，未计入。</translation>
    </message>
    <message>
      <source>Ranks {ranks} have no kernels here, and are left out with their {share} of the critical path.</source>
      <extracomment>diagnosis/views/operators/study.py</extracomment>
      <translation>Rank {ranks} 在此没有 Kernel，未计入；关键路径的 {share} 位于这些 Rank 上。</translation>
    </message>
    <message>
      <source>This profile has no shapes.</source>
      <extracomment>diagnosis/views/operators/study.py</extracomment>
      <translation>这份性能数据没有 Shape。</translation>
    </message>
    <message>
      <source>The Summary lists {count:,} more.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>概览页另列有 {count:,} 项。</translation>
    </message>
    <message>
      <source>Of the average rank's step: {parts}.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>各 Rank 平均每个迭代中：{parts}。</translation>
    </message>
    <message>
      <source>Marked ▼, under {share} of the speed of links of their type with the same work ({count}): {links}.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>标有 ▼ 的链路，速度不足同类型、同负载链路的 {share}（共 {count} 条）：{links}。</translation>
    </message>
    <message>
      <source>Each link here reaches {share} of the speed of links of its type with the same work.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>这里每条链路的速度都达到同类型、同负载链路的 {share}。</translation>
    </message>
    <message>
      <source>There is no verdict on this profile.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>这份性能数据没有结论。</translation>
    </message>
    <message>
      <source>The verdict finds no link that costs {share} of step time.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>结论中没有损耗达到迭代耗时 {share} 的链路。</translation>
    </message>
    <message>
      <source>No operation matches this choice.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>没有符合当前选择的通信操作。</translation>
    </message>
    <message>
      <source>The ranks' operations do not pair up, so waiting cannot be told from transfer.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>各 Rank 的通信操作无法配对，因此无法区分等待与传输。</translation>
    </message>
    <message>
      <source>The members' totals are within {share} of each other.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>各成员的总耗时相差不到 {share}。</translation>
    </message>
    <message>
      <source>The group waits for rank {rank}, whose total is {time} shorter; most of all at {operators}.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>此通信域在等待 Rank {rank}，其总耗时短 {time}；等待主要发生在 {operators}。</translation>
    </message>
    <message>
      <source>Rank {rank} spends {time} less in this group than the member that waits longest.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>Rank {rank} 在该通信域中的耗时比等待最久的成员少 {time}。</translation>
    </message>
    <message>
      <source>It is itself held up by: {finding}.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>它本身也被拖慢，原因是：{finding}。</translation>
    </message>
    <message>
      <source>The verdict does not name it.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>结论并未指出该 Rank。</translation>
    </message>
    <message>
      <source>The verdict names: {finding}.</source>
      <extracomment>diagnosis/views/remarks.py</extracomment>
      <translation>结论指出：{finding}。</translation>
    </message>
    <message>
      <source>{file} cannot be unpacked: {reason}</source>
      <extracomment>files/archives.py</extracomment>
      <translation>无法解压 {file}：{reason}</translation>
    </message>
    <message>
      <source>{file} is damaged, cut short, or not a zip or tar archive ({reason})</source>
      <extracomment>files/archives.py</extracomment>
      <translation>{file} 已损坏、不完整，或不是 zip 或 tar 压缩包（{reason}）</translation>
    </message>
    <message>
      <source>There is not enough free space in {folder} to unpack {file}; free some, or unpack it elsewhere and open that</source>
      <extracomment>files/archives.py</extracomment>
      <translation>{folder} 的剩余空间不足以解压 {file}；请释放空间，或解压到别处后再打开</translation>
    </message>
    <message>
      <source>Unpacking {file} (MB)</source>
      <extracomment>files/archives.py</extracomment>
      <translation>正在解压 {file} (MB)</translation>
    </message>
    <message>
      <source>{file} needs a password; unpack it first</source>
      <extracomment>files/archives.py</extracomment>
      <translation>{file} 需要密码，请先自行解压</translation>
    </message>
    <message>
      <source>it goes on after its last readable entry</source>
      <extracomment>files/archives.py</extracomment>
      <translation>最后一个可读条目之后仍有数据</translation>
    </message>
    <message>
      <source>{file} holds more than {size:g} GB or {count:,} files; unpack it yourself and open the folder</source>
      <extracomment>files/archives.py</extracomment>
      <translation>{file} 的内容超过 {size:g} GB 或 {count:,} 个文件，请自行解压后打开文件夹</translation>
    </message>
    <message>
      <source>{file} was refused: its entry {name} points outside the archive</source>
      <extracomment>files/archives.py</extracomment>
      <translation>已拒绝 {file}：其中的条目 {name} 指向压缩包之外</translation>
    </message>
    <message>
      <source>{file} is over {limit} folders deep</source>
      <extracomment>files/archives.py</extracomment>
      <translation>{file} 的目录层级超过 {limit} 层</translation>
    </message>
    <message>
      <source>{column} “{value}” is ambiguous: it is {small:g} if “{mark}” is the decimal mark, and {large} if it separates thousands; save the file with decimal points and without thousands separators</source>
      <extracomment>files/decimal_marks.py</extracomment>
      <translation>{column}“{value}”有歧义：若“{mark}”是小数点，则为 {small:g}；若是千位分隔符，则为 {large}。请以“.”为小数点、不带千位分隔符重新保存文件</translation>
    </message>
    <message>
      <source>is not a number</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>不是数字</translation>
    </message>
    <message>
      <source>is none of: {words}</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>不是以下任一值：{words}</translation>
    </message>
    <message>
      <source>is empty</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>为空</translation>
    </message>
    <message>
      <source>has lost its digits; use the original file</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>已丢失精度，请使用原始文件</translation>
    </message>
    <message>
      <source>is too large</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>过大</translation>
    </message>
    <message>
      <source>could use the comma for decimals or for thousands; save the file with decimal points</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>中的逗号既可能是小数点，也可能是千位分隔符；请改用小数点保存文件</translation>
    </message>
    <message>
      <source>{file}, line {line}: {column} “{value}” {reason}</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>{file} 第 {line} 行：{column}“{value}”{reason}</translation>
    </message>
    <message>
      <source>{file}, line {line}: {found} cells where the header has {expected}</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>{file} 第 {line} 行：有 {found} 个单元格，而表头有 {expected} 个</translation>
    </message>
    <message>
      <source>{file} is not UTF-8 text; save it as UTF-8</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>{file} 不是 UTF-8 文本，请另存为 UTF-8</translation>
    </message>
    <message>
      <source>{file} has no header with {columns}</source>
      <extracomment>files/delimited.py</extracomment>
      <translation>{file} 没有包含 {columns} 的表头</translation>
    </message>
    <message>
      <source>it holds characters that are not text</source>
      <extracomment>files/documents/from_json.py</extracomment>
      <translation>其中含有非文本字符</translation>
    </message>
    <message>
      <source>JSON has no comments</source>
      <extracomment>files/documents/from_json.py</extracomment>
      <translation>JSON 不支持注释</translation>
    </message>
    <message>
      <source>remove the comma before the closing bracket</source>
      <extracomment>files/documents/from_json.py</extracomment>
      <translation>请删除右括号前的逗号</translation>
    </message>
    <message>
      <source>use straight double quotes</source>
      <extracomment>files/documents/from_json.py</extracomment>
      <translation>请使用半角双引号</translation>
    </message>
    <message>
      <source>not valid JSON ({cause}, column {column})</source>
      <extracomment>files/documents/from_json.py</extracomment>
      <translation>不是有效的 JSON（{cause}，第 {column} 列）</translation>
    </message>
    <message>
      <source>not valid YAML ({cause}, column {column})</source>
      <extracomment>files/documents/from_yaml.py</extracomment>
      <translation>不是有效的 YAML（{cause}，第 {column} 列）</translation>
    </message>
    <message>
      <source>indent with spaces, not tabs</source>
      <extracomment>files/documents/from_yaml.py</extracomment>
      <translation>请用空格缩进，不要用制表符</translation>
    </message>
    <message>
      <source>“*” refers to no earlier anchor; put a value that starts with it in quotes</source>
      <extracomment>files/documents/from_yaml.py</extracomment>
      <translation>“*”未指向前面的任何锚点；以它开头的值请加引号</translation>
    </message>
    <message>
      <source>put a value that starts with “!” in quotes</source>
      <extracomment>files/documents/from_yaml.py</extracomment>
      <translation>以“!”开头的值请加引号</translation>
    </message>
    <message>
      <source>put a value that starts with “{” in quotes</source>
      <extracomment>files/documents/from_yaml.py</extracomment>
      <translation>以“{”开头的值请加引号</translation>
    </message>
    <message>
      <source>too large (the limits are {size} MB and {count:,} values)</source>
      <extracomment>files/documents/tree.py</extracomment>
      <translation>过大（上限为 {size} MB、{count:,} 个值）</translation>
    </message>
    <message>
      <source>nested too deeply: more than {depth} levels deep</source>
      <extracomment>files/documents/tree.py</extracomment>
      <translation>嵌套过深：超过 {depth} 层</translation>
    </message>
    <message>
      <source>“{key}” is given twice, with different values</source>
      <extracomment>files/documents/tree.py</extracomment>
      <translation>“{key}”出现了两次，且取值不同</translation>
    </message>
    <message>
      <source>replace the no-break spaces or full-width spaces, as web pages have, with plain ones</source>
      <extracomment>files/documents/tree.py</extracomment>
      <translation>请将不换行空格或全角空格（常见于网页）替换为普通空格</translation>
    </message>
    <message>
      <source>refused, because it asks for {name}; only plain data is read from a pickle</source>
      <extracomment>files/pickles.py</extracomment>
      <translation>已拒绝，因为它要求加载 {name}；pickle 中只读取纯数据</translation>
    </message>
    <message>
      <source>cut short or damaged ({reason})</source>
      <extracomment>files/pickles.py</extracomment>
      <translation>被截断或已损坏（{reason}）</translation>
    </message>
    <message>
      <source>There is not enough free space to write {file}; free some, or choose another place</source>
      <extracomment>files/saving.py</extracomment>
      <translation>剩余空间不足，无法写入 {file}；请释放空间或另选位置</translation>
    </message>
    <message>
      <source>a name holds a control character</source>
      <extracomment>files/sqlite.py</extracomment>
      <translation>名称中含有控制字符</translation>
    </message>
    <message>
      <source>{file} cannot be read: {reason}</source>
      <extracomment>files/sqlite.py</extracomment>
      <translation>无法读取 {file}：{reason}</translation>
    </message>
    <message>
      <source>{file} unpacks to over {limit:g} GB, the limit for a trace; record fewer steps</source>
      <extracomment>files/streams.py</extracomment>
      <translation>{file} 解压后超过 Trace 的上限 {limit:g} GB，请减少采集的迭代数</translation>
    </message>
    <message>
      <source>{file}, line {line}: {cause}</source>
      <extracomment>files/text.py</extracomment>
      <translation>{file} 第 {line} 行：{cause}</translation>
    </message>
    <message>
      <source>is not a file</source>
      <extracomment>files/text.py</extracomment>
      <translation>不是文件</translation>
    </message>
    <message>
      <source>no such file</source>
      <extracomment>files/text.py</extracomment>
      <translation>文件不存在</translation>
    </message>
    <message>
      <source>larger than the limit of {size} MB</source>
      <extracomment>files/text.py</extracomment>
      <translation>超过 {size} MB 的上限</translation>
    </message>
    <message>
      <source>not UTF-8 text; save it as UTF-8</source>
      <extracomment>files/text.py</extracomment>
      <translation>不是 UTF-8 文本，请另存为 UTF-8</translation>
    </message>
    <message>
      <source>nested too deeply</source>
      <extracomment>files/text.py</extracomment>
      <translation>嵌套过深</translation>
    </message>
    <message>
      <source>“{text}” is not a list of ranks such as 0-3,8</source>
      <extracomment>formatting.py</extracomment>
      <translation>“{text}”不是有效的 Rank 列表，应形如 0-3,8</translation>
    </message>
    <message>
      <source>“{words}” treats WORLD_SIZE as a card count, but AIHC sets it to the number of replicas ({replicas}). Cards per replica are in NPROC_PER_NODE; all cards are $((WORLD_SIZE * NPROC_PER_NODE)).</source>
      <extracomment>jobs/checks/launch.py</extracomment>
      <translation>“{words}”把 WORLD_SIZE 当作卡数，但 AIHC 将其设为副本数（{replicas}）。每副本卡数见 NPROC_PER_NODE；总卡数为 $((WORLD_SIZE * NPROC_PER_NODE))。</translation>
    </message>
    <message>
      <source>The command sets WORLD_SIZE to a card count, then passes it as --nnodes.</source>
      <extracomment>jobs/checks/launch.py</extracomment>
      <translation>命令把 WORLD_SIZE 设为卡数，随后又将其传给 --nnodes。</translation>
    </message>
    <message>
      <source>The command expects {nodes} nodes, but the job has {replicas} replicas. Use --nnodes $WORLD_SIZE.</source>
      <extracomment>jobs/checks/launch.py</extracomment>
      <translation>命令需要 {nodes} 个节点，但任务有 {replicas} 个副本。请使用 --nnodes $WORLD_SIZE。</translation>
    </message>
    <message>
      <source>The command starts {processes} processes per replica, but a replica has {cards:g} cards.</source>
      <extracomment>jobs/checks/launch.py</extracomment>
      <translation>命令在每个副本上启动 {processes} 个进程，但每个副本有 {cards:g} 张卡。</translation>
    </message>
    <message>
      <source>{axes} needs {product} cards, but {replicas} replicas × {cards:g} cards give {total:g}.</source>
      <extracomment>jobs/checks/launch.py</extracomment>
      <translation>{axes} 需要 {product} 张卡，但 {replicas} 个副本 × {cards:g} 张卡共 {total:g} 张。</translation>
    </message>
    <message>
      <source>{axes} = {product} does not divide the {total:g} cards of {replicas} replicas × {cards:g} cards.</source>
      <extracomment>jobs/checks/launch.py</extracomment>
      <translation>{axes} = {product}，不能整除总卡数 {total:g}（{replicas} 个副本 × {cards:g} 张卡）。</translation>
    </message>
    <message>
      <source>Choose a pool.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请选择资源池。</translation>
    </message>
    <message>
      <source>Give the job a name.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写任务名称。</translation>
    </message>
    <message>
      <source>The service may refuse this name. Up to {count} lower-case letters, digits and hyphens are safe.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>服务可能拒绝此名称。建议只用小写字母、数字和连字符，且不超过 {count} 个字符。</translation>
    </message>
    <message>
      <source>Choose a queue.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请选择队列。</translation>
    </message>
    <message>
      <source>A fully managed pool wants the queue's ID (aihcq-…), not its name.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>全托管资源池需要队列 ID（aihcq-…），而不是队列名称。</translation>
    </message>
    <message>
      <source>Give the command that each replica runs.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写每个副本执行的命令。</translation>
    </message>
    <message>
      <source>Use a whole number and m, h or d, such as 7d.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请使用整数加 m、h 或 d，如 7d。</translation>
    </message>
    <message>
      <source>Use one of: {choices}.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请使用以下值之一：{choices}。</translation>
    </message>
    <message>
      <source>{job_type} does not support this.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>{job_type} 不支持此项。</translation>
    </message>
    <message>
      <source>A secret was not saved. Type it again in place of {mask}.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>敏感信息未保存。请重新输入，替换 {mask}。</translation>
    </message>
    <message>
      <source>If {mask} stands for a secret that was not saved, type it again.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>如果 {mask} 代表未保存的敏感信息，请重新输入。</translation>
    </message>
    <message>
      <source>Linux refuses a command of {size} KB or more. Put the script in a file on a mount.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>Linux 不接受 {size} KB 及以上的命令。请将脚本存为挂载目录中的文件。</translation>
    </message>
    <message>
      <source>Line {line} has a no-break or other special space, which the shell reads as part of a word.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>第 {line} 行含有不换行空格或其他特殊空格，Shell 会将其视为单词的一部分。</translation>
    </message>
    <message>
      <source>The script has Windows line endings, which the shell reads as part of each line.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>脚本使用了 Windows 换行符，Shell 会将其视为每行内容的一部分。</translation>
    </message>
    <message>
      <source>A line has a space after its closing backslash, so it does not continue.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>某行末尾的反斜杠后有空格，因此不会续行。</translation>
    </message>
    <message>
      <source>A workflow parameter in double braces is not filled in.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>双花括号中的工作流参数尚未填入。</translation>
    </message>
    <message>
      <source>This holds a secret, which is not saved. An environment variable suits it better.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>此处含有敏感信息，不会被保存。建议改用环境变量。</translation>
    </message>
    <message>
      <source>The profile goes to {path}, which is on none of the job's mounts, so it is lost with the pods.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>性能数据写入 {path}，但该路径不在任务的任何挂载上，会随 Pod 一起丢失。</translation>
    </message>
    <message>
      <source>A PyTorchJob has one kind of pod. Remove this role.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>PyTorchJob 只有一种 Pod。请移除此角色。</translation>
    </message>
    <message>
      <source>Give each role a name of its own.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请为每个角色指定不同的名称。</translation>
    </message>
    <message>
      <source>An MPIJob is only known to take one kind of pod.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>目前只能确认 MPIJob 支持一种 Pod。</translation>
    </message>
    <message>
      <source>Give the image, with its tag.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写镜像及其标签。</translation>
    </message>
    <message>
      <source>An image is written registry/name:tag, without spaces or https://.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>镜像格式为 registry/name:tag，不含空格或 https://。</translation>
    </message>
    <message>
      <source>The image needs a tag, as in name:1.0.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>镜像需要标签，如 name:1.0。</translation>
    </message>
    <message>
      <source>This is the template's placeholder. Give your own image.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>这是模板中的占位内容。请填写自己的镜像。</translation>
    </message>
    <message>
      <source>A private registry needs a user name too.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>私有镜像仓库还需要用户名。</translation>
    </message>
    <message>
      <source>A private registry needs the password too. It is never saved.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>私有镜像仓库还需要密码。密码不会被保存。</translation>
    </message>
    <message>
      <source>A job needs at least 1 replica.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>任务至少需要 1 个副本。</translation>
    </message>
    <message>
      <source>RDMA needs whole cards.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>RDMA 需要整卡。</translation>
    </message>
    <message>
      <source>Without RDMA, the replicas talk over the much slower TCP network.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>不开启 RDMA 时，副本之间将通过慢得多的 TCP 网络通信。</translation>
    </message>
    <message>
      <source>Fully managed pools offer only the container network.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>全托管资源池只提供容器网络。</translation>
    </message>
    <message>
      <source>Choose an accelerator, or type its resource name.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请选择加速卡，或输入其资源名称。</translation>
    </message>
    <message>
      <source>{name} is given twice.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>{name} 重复。</translation>
    </message>
    <message>
      <source>This is Huawei's Kubernetes name. AIHC documents none; see what the queue offers.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>这是华为的 Kubernetes 资源名称，AIHC 文档未给出对应名称；请查看队列提供的资源。</translation>
    </message>
    <message>
      <source>{name} is not a known resource; it is sent as typed. Did you mean {other}?</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>{name} 不是已知资源，将按原样发送。是否想输入 {other}？</translation>
    </message>
    <message>
      <source>{name} is not a known resource; it is sent as typed.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>{name} 不是已知资源，将按原样发送。</translation>
    </message>
    <message>
      <source>A quantity cannot be negative.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>数量不能为负。</translation>
    </message>
    <message>
      <source>A node usually has {count} cards. This is the count per replica, not for the whole job.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>一个节点通常有 {count} 张卡。此处是每个副本的卡数，而不是整个任务的卡数。</translation>
    </message>
    <message>
      <source>The job asks for none of these cards.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>任务申请的此类卡数量为 0。</translation>
    </message>
    <message>
      <source>Only virtualised queues share a card, and only from 0.1 to 0.9 in tenths.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>只有虚拟化队列可以共享单卡，取值为 0.1 到 0.9，步长 0.1。</translation>
    </message>
    <message>
      <source>A replica runs on one node, which has one kind of accelerator.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>一个副本运行在一个节点上，而一个节点只有一种加速卡。</translation>
    </message>
    <message>
      <source>Shared memory counts towards memory, yet is larger.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>共享内存计入内存，却比内存还大。</translation>
    </message>
    <message>
      <source>Give the variable a name.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写变量名。</translation>
    </message>
    <message>
      <source>A shell only reads names of letters, digits and underscores.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>Shell 只能读取由字母、数字和下划线组成的变量名。</translation>
    </message>
    <message>
      <source>The platform sets {name} itself. Its WORLD_SIZE and RANK count replicas, not cards.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>平台会自行设置 {name}。平台的 WORLD_SIZE 和 RANK 按副本计数，而不是按卡计数。</translation>
    </message>
    <message>
      <source>This keeps NCCL from using the RDMA that the job asks for.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>这会使 NCCL 无法使用任务申请的 RDMA。</translation>
    </message>
    <message>
      <source>{name} is not a known type; it is sent as typed.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>{name} 不是已知类型，将按原样发送。</translation>
    </message>
    <message>
      <source>Give the path in the container.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写容器内路径。</translation>
    </message>
    <message>
      <source>A mount path should start with /.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>挂载路径应以 / 开头。</translation>
    </message>
    <message>
      <source>Give the PFS instance's ID (pfs-…).</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写 PFS 实例 ID（pfs-…）。</translation>
    </message>
    <message>
      <source>Give the path on the node.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写节点上的路径。</translation>
    </message>
    <message>
      <source>Give the bucket and the path in it.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写存储桶及桶内路径。</translation>
    </message>
    <message>
      <source>Give the CFS instance's ID. A cloned job comes without it.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写 CFS 实例 ID。复制的任务不含此项。</translation>
    </message>
    <message>
      <source>The documentation asks for the dataset's ID, though the official SDK sends only its name.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>文档要求提供数据集 ID，不过官方 SDK 只发送其名称。</translation>
    </message>
    <message>
      <source>Give the dataset's ID.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写数据集 ID。</translation>
    </message>
    <message>
      <source>This is the template's placeholder. Give your own instance.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>这是模板中的占位内容。请填写自己的实例。</translation>
    </message>
    <message>
      <source>CFS usually needs its mount point's host name.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>CFS 通常需要挂载点的主机名。</translation>
    </message>
    <message>
      <source>The medium is Memory, or empty for the disk.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>介质应为 Memory；留空表示磁盘。</translation>
    </message>
    <message>
      <source>Write a JSON object, such as {"key": "value"}.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写 JSON 对象，如 {"key": "value"}。</translation>
    </message>
    <message>
      <source>Give the label a key.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写标签的键。</translation>
    </message>
    <message>
      <source>This label is set when the job is submitted.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>此标签会在提交任务时设置。</translation>
    </message>
    <message>
      <source>Kubernetes labels hold up to 63 letters, digits, dots, hyphens and underscores.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>Kubernetes 标签最多 63 个字符，只能包含字母、数字、点、连字符和下划线。</translation>
    </message>
    <message>
      <source>BCCL needs at least 2 replicas of 8 cards each, with RDMA.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>BCCL 需要至少 2 个副本、每副本 8 张卡，并开启 RDMA。</translation>
    </message>
    <message>
      <source>BCCL is documented only for A800 and HPAS cards.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>文档中 BCCL 仅支持 A800 和 HPAS 卡。</translation>
    </message>
    <message>
      <source>The options below have no effect while this is off.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>此项关闭时，以下选项不起作用。</translation>
    </message>
    <message>
      <source>Expected a whole number, not “{value}”.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>应为整数，而不是“{value}”。</translation>
    </message>
    <message>
      <source>At most {count} retries are allowed.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>最多允许重试 {count} 次。</translation>
    </message>
    <message>
      <source>This has no effect while hang detection is off.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>未开启卡死检测时，此项不起作用。</translation>
    </message>
    <message>
      <source>The service separates options at spaces. Write a space in a pattern as \s.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>服务以空格分隔各选项。请将正则表达式中的空格写成 \s。</translation>
    </message>
    <message>
      <source>These options are not known; they are sent as typed.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>这些选项未知，将按原样发送。</translation>
    </message>
    <message>
      <source>Give the folder that the job writes its TensorBoard logs to.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写任务写入 TensorBoard 日志的目录。</translation>
    </message>
    <message>
      <source>This folder is on none of the job's mounts.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>此目录不在任务的任何挂载路径下。</translation>
    </message>
    <message>
      <source>The service may also want the storage that holds the logs: its type (PFS or BOS) and name.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>服务可能还需要日志所在存储的类型（PFS 或 BOS）和名称。</translation>
    </message>
    <message>
      <source>Give the monitoring instance's ID.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写监控实例 ID。</translation>
    </message>
    <message>
      <source>Give the notification rule's ID (notify-…).</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请填写通知策略 ID（notify-…）。</translation>
    </message>
    <message>
      <source>Choose at least one event to alert on.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>请至少选择一个告警事件。</translation>
    </message>
    <message>
      <source>{name} is not a known event; it is sent as typed.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>{name} 不是已知事件，将按原样发送。</translation>
    </message>
    <message>
      <source>{job_type} has no {item} alert.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>{job_type} 不支持 {item} 告警。</translation>
    </message>
    <message>
      <source>A duration usually reads like 5m.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>时长通常形如 5m。</translation>
    </message>
    <message>
      <source>A RayJob needs a role named Head.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>RayJob 需要一个名为 Head 的角色。</translation>
    </message>
    <message>
      <source>The Head has exactly 1 replica.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>Head 只能有 1 个副本。</translation>
    </message>
    <message>
      <source>The Head needs a command of its own.</source>
      <extracomment>jobs/checks/validation.py</extracomment>
      <translation>Head 需要单独的命令。</translation>
    </message>
    <message>
      <source>Reading the logs of {name}</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>正在读取 {name} 的日志</translation>
    </message>
    <message>
      <source>The logs of {pods} could not be read in full, so an earlier error may be missing. {problem}</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>未能完整读取 {pods} 的日志，可能遗漏了更早的错误。{problem}</translation>
    </message>
    <message>
      <source>Only the last {size} MB of the logs of {pods} were searched, and lines count from there.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>只搜索了 {pods} 日志的最后 {size} MB，行号从该处算起。</translation>
    </message>
    <message>
      <source>{what} in {where}.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>{what}，位于{where}。</translation>
    </message>
    <message>
      <source>{what} on rank {rank}, in {where}.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>Rank {rank}：{what}，位于{where}。</translation>
    </message>
    <message>
      <source>No log holds a real error, but other ranks waited for rank {ranks}.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>日志中没有根因错误，但其他 Rank 在等待 Rank {ranks}。</translation>
    </message>
    <message>
      <source>Look at {where}.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>请检查{where}。</translation>
    </message>
    <message>
      <source>No log holds a real error, but fewer ranks waited in {where} than elsewhere. Look there.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>日志中没有根因错误，但{where} 中处于等待的 Rank 比别处少。请检查该处。</translation>
    </message>
    <message>
      <source>The logs show only ranks that waited, and not for whom.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>日志只显示了哪些 Rank 在等待，看不出在等谁。</translation>
    </message>
    <message>
      <source>The job was stopped from outside, and its logs hold no error before that.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>任务被外部终止，此前的日志中没有错误。</translation>
    </message>
    <message>
      <source>The logs hold no error that Rankscope knows. That does not prove the job healthy.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>日志中没有 Rankscope 能识别的错误，但这不能证明任务正常。</translation>
    </message>
    <message>
      <source>The service marks as failed: {pods}. See their events.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>服务将以下 Pod 标记为失败：{pods}。请查看其事件。</translation>
    </message>
    <message>
      <source>A stuck rank logs nothing. The flight recorder's dumps show where each rank stopped.</source>
      <extracomment>jobs/diagnosing.py</extracomment>
      <translation>卡死的 Rank 不会输出日志。Flight Recorder 的转储可显示各 Rank 停在何处。</translation>
    </message>
    <message>
      <source>The last draft cannot be read. It is kept as {file}.</source>
      <extracomment>jobs/drafts.py</extracomment>
      <translation>无法读取上次的草稿，已将其保留为 {file}。</translation>
    </message>
    <message>
      <source>The global batch of {batch} does not divide into {parts} micro-batches.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>全局批大小 {batch} 无法均分为 {parts} 个微批次。</translation>
    </message>
    <message>
      <source>The layout is now {layout}.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>并行布局已改为 {layout}。</translation>
    </message>
    <message>
      <source>The command shows no Megatron flags to change. Give its script: {flags}</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>命令中没有可修改的 Megatron 参数。请为其脚本加上：{flags}</translation>
    </message>
    <message>
      <source>Give the job {cards} cards in all.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>请为任务分配共 {cards} 张卡。</translation>
    </message>
    <message>
      <source>torchrun --standalone runs on one node only. The multi-node template shows the flags.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>torchrun --standalone 只能在单个节点上运行。所需参数见多节点模板。</translation>
    </message>
    <message>
      <source>All ranks now collect garbage together, every {count} steps.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>现在所有 Rank 每 {count} 个迭代同时做一次垃圾回收。</translation>
    </message>
    <message>
      <source>Each rank now loads data with {new} workers instead of {old}.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>每个 Rank 的数据加载进程数已从 {old} 改为 {new}。</translation>
    </message>
    <message>
      <source>Each rank is now bound to cores of its own.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>现在每个 Rank 都绑定到各自的 CPU 核。</translation>
    </message>
    <message>
      <source>Each replica now asks for 8 CPU cores a card.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>现在每个副本按每张卡 8 个 CPU 核申请资源。</translation>
    </message>
    <message>
      <source>The replicas now talk over RDMA.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>副本之间已改用 RDMA 通信。</translation>
    </message>
    <message>
      <source>This hides the traffic between data-parallel ranks only; for TP or PP, predict another layout.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>这只能掩盖数据并行 Rank 之间的通信；对于 TP 或 PP，请预测其他布局。</translation>
    </message>
    <message>
      <source>Gradients are now reduced during the backward pass.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>梯度规约已改为与反向计算同时进行。</translation>
    </message>
    <message>
      <source>The same global batch now runs as twice as many micro-batches.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>全局批大小不变，微批次数量已加倍。</translation>
    </message>
    <message>
      <source>Predict a better layout on the Strategy page, and send it here.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>请在“并行策略”页预测更优的布局，再发送到这里。</translation>
    </message>
    <message>
      <source>AIHC has no setting to avoid a node. Report it, and check under Nodes where the new job lands.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>AIHC 没有避开某个节点的设置。请上报该节点，并在“节点”中查看新任务被调度到何处。</translation>
    </message>
    <message>
      <source>The job no longer asks for the same nodes.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>任务不再要求使用上次的节点。</translation>
    </message>
    <message>
      <source>The platform's hang detection is now on.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>已开启平台的卡死检测。</translation>
    </message>
    <message>
      <source>It finds a hang but cures none.</source>
      <extracomment>jobs/formats/changing.py</extracomment>
      <translation>它只能发现卡死，不能消除其原因。</translation>
    </message>
    <message>
      <source>Describes an earlier run, and is not part of a request.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>描述的是以往的运行，不属于请求内容。</translation>
    </message>
    <message>
      <source>Not given; a v1 job goes to the queue “default”.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>未指定；v1 任务会进入“default”队列。</translation>
    </message>
    <message>
      <source>Left out in favour of {key}.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已舍弃，以 {key} 为准。</translation>
    </message>
    <message>
      <source>Became {key}.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已转换为 {key}。</translation>
    </message>
    <message>
      <source>Moved into jobSpec.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已移入 jobSpec。</translation>
    </message>
    <message>
      <source>Became the role {role}.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已转换为角色 {role}。</translation>
    </message>
    <message>
      <source>Differs from the job's command, which all pods run, and was left out.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>与所有 Pod 都执行的任务命令不同，已舍弃。</translation>
    </message>
    <message>
      <source>Expected the command as one text, not as a list.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>命令应为一段文本，而不是列表。</translation>
    </message>
    <message>
      <source>Joined to the image's name.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已并入镜像名称。</translation>
    </message>
    <message>
      <source>Removed: the platform sets it anew for each job.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已移除：平台会为每个任务重新设置。</translation>
    </message>
    <message>
      <source>Differs from {role}. A v2 job has one kind of pod, so the setting of {role} is used.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>与 {role} 不同。v2 任务只有一种 Pod，因此采用 {role} 的设置。</translation>
    </message>
    <message>
      <source>Became one jobSpec with replicas: {count}.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已合并为一个 jobSpec，副本数为 {count}。</translation>
    </message>
    <message>
      <source>Removed: each job gets its own when it is submitted.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已移除：每个任务在提交时会获得自己的值。</translation>
    </message>
    <message>
      <source>Empty or off, and left out.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>为空或未开启，已舍弃。</translation>
    </message>
    <message>
      <source>Left out: it has no effect while hang detection is off.</source>
      <extracomment>jobs/formats/converting.py</extracomment>
      <translation>已舍弃：未开启卡死检测时不起作用。</translation>
    </message>
    <message>
      <source>{file}: a job is too large (the limits are {size:,} characters and {count:,} values)</source>
      <extracomment>jobs/formats/documents.py</extracomment>
      <translation>{file}：任务过大（上限为 {size:,} 个字符、{count:,} 个值）</translation>
    </message>
    <message>
      <source>Put your model's arguments in the variable MODEL_ARGS.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>请将模型参数填入变量 MODEL_ARGS。</translation>
    </message>
    <message>
      <source>Put your model's path in place of /mnt/work/model.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>请将 /mnt/work/model 替换为模型路径。</translation>
    </message>
    <message>
      <source>Expert parallelism needs --num-experts, a multiple of {ep}.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>专家并行需要 --num-experts，且须为 {ep} 的倍数。</translation>
    </message>
    <message>
      <source>These expert groups need megatron-core 0.9 or older.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>这种专家通信域划分需要 megatron-core 0.9 或更早版本。</translation>
    </message>
    <message>
      <source>vLLM spreads experts over all TP × DP cards. For EP {ep}, run {count} jobs of DP {dp} instead.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>vLLM 会将专家分布到全部 TP × DP 张卡上。如需 EP {ep}，请改为运行 {count} 个 DP {dp} 的任务。</translation>
    </message>
    <message>
      <source>Serving from several nodes needs a vLLM that has --nnodes.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>多节点部署需要支持 --nnodes 的 vLLM 版本。</translation>
    </message>
    <message>
      <source>MindIE's service takes the same sizes from its config.json instead of from flags.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>MindIE 服务从其 config.json 读取这些并行度，而不是从命令行参数读取。</translation>
    </message>
    <message>
      <source>On several nodes, MindIE also needs a rank table file.</source>
      <extracomment>jobs/formats/from_strategy.py</extracomment>
      <translation>多节点时，MindIE 还需要 rank table 文件。</translation>
    </message>
    <message>
      <source>Single node</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>单节点</translation>
    </message>
    <message>
      <source>Multi-node torchrun</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>多节点 torchrun</translation>
    </message>
    <message>
      <source>Megatron with profiling</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>Megatron（含性能采集）</translation>
    </message>
    <message>
      <source>MindSpeed with profiling</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>MindSpeed（含性能采集）</translation>
    </message>
    <message>
      <source>{file}: no AIHC job found; a job has a jobSpec with an image</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>{file}：未找到 AIHC 任务；任务须有包含镜像的 jobSpec</translation>
    </message>
    <message>
      <source>{file}: more than {count:,} jobs</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>{file}：任务超过 {count:,} 个</translation>
    </message>
    <message>
      <source>Reading {file}</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>正在读取 {file}</translation>
    </message>
    <message>
      <source>Is not a job, and was left out.</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>不是任务，已舍弃。</translation>
    </message>
    <message>
      <source>{file}: saved by a newer version of Rankscope</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>{file}：由更新版本的 Rankscope 保存</translation>
    </message>
    <message>
      <source>Lies outside the job, and was left out.</source>
      <extracomment>jobs/formats/importing.py</extracomment>
      <translation>位于任务之外，已舍弃。</translation>
    </message>
    <message>
      <source>Keep the global batch size, and set --micro-batch-size to 1/{parts} of it.</source>
      <extracomment>jobs/formats/layout_flags.py</extracomment>
      <translation>请保持全局批大小不变，并将 --micro-batch-size 设为它的 1/{parts}。</translation>
    </message>
    <message>
      <source>This split of the layers needs a Megatron-LM that has --pipeline-model-parallel-layout.</source>
      <extracomment>jobs/formats/layout_flags.py</extracomment>
      <translation>这种层划分需要支持 --pipeline-model-parallel-layout 的 Megatron-LM。</translation>
    </message>
    <message>
      <source>The framework has no flag for this schedule, and runs 1F1B.</source>
      <extracomment>jobs/formats/layout_flags.py</extracomment>
      <translation>框架没有对应此调度方式的参数，将按 1F1B 运行。</translation>
    </message>
    <message>
      <source>These flags shard the optimizer only. ZeRO {stage} also needs the framework's FSDP options.</source>
      <extracomment>jobs/formats/layout_flags.py</extracomment>
      <translation>这些参数只切分优化器。ZeRO {stage} 还需要框架的 FSDP 选项。</translation>
    </message>
    <message>
      <source>Expected a list.</source>
      <extracomment>jobs/formats/reading.py</extracomment>
      <translation>应为列表。</translation>
    </message>
    <message>
      <source>Expected text.</source>
      <extracomment>jobs/formats/reading.py</extracomment>
      <translation>应为文本。</translation>
    </message>
    <message>
      <source>Expected true or false, not “{value}”.</source>
      <extracomment>jobs/formats/reading.py</extracomment>
      <translation>应为 true 或 false，而不是“{value}”。</translation>
    </message>
    <message>
      <source>Expected a number without a unit, not “{value}”.</source>
      <extracomment>jobs/formats/reading.py</extracomment>
      <translation>应为不带单位的数字，而不是“{value}”。</translation>
    </message>
    <message>
      <source>Expected keys and values.</source>
      <extracomment>jobs/formats/reading.py</extracomment>
      <translation>应为键值对。</translation>
    </message>
    <message>
      <source>The map became a list.</source>
      <extracomment>jobs/formats/reading.py</extracomment>
      <translation>映射已转换为列表。</translation>
    </message>
    <message>
      <source>Has no equivalent in a v2 job, and was left out.</source>
      <extracomment>jobs/formats/reading.py</extracomment>
      <translation>在 v2 任务中没有对应项，已舍弃。</translation>
    </message>
    <message>
      <source>The block is too large. The limits are {size:,} characters and {count:,} lines.</source>
      <extracomment>jobs/formats/variables.py</extracomment>
      <translation>内容过大。上限为 {size:,} 个字符、{count:,} 行。</translation>
    </message>
    <message>
      <source>Line {line} is not NAME=value.</source>
      <extracomment>jobs/formats/variables.py</extracomment>
      <translation>第 {line} 行不是 NAME=value 格式。</translation>
    </message>
    <message>
      <source>pod {pod} on node {node}</source>
      <extracomment>jobs/runs.py</extracomment>
      <translation>节点 {node} 上的 Pod {pod}</translation>
    </message>
    <message>
      <source>pod {pod}</source>
      <extracomment>jobs/runs.py</extracomment>
      <translation>Pod {pod}</translation>
    </message>
    <message>
      <source>{folder} holds no profile of {name} yet. The job writes it to {path}.</source>
      <extracomment>jobs/runs.py</extracomment>
      <translation>{folder} 中还没有 {name} 的性能数据。任务会将其写入 {path}。</translation>
    </message>
    <message>
      <source>“{text}” is not a region such as bj</source>
      <extracomment>jobs/service/account.py</extracomment>
      <translation>“{text}”不是有效的地域，应形如 bj</translation>
    </message>
    <message>
      <source>The endpoint must be a host name, with https:// and a port at most</source>
      <extracomment>jobs/service/account.py</extracomment>
      <translation>服务地址须为主机名，至多再带 https:// 和端口</translation>
    </message>
    <message>
      <source>Plain HTTP is allowed only to this computer; use https://{host}</source>
      <extracomment>jobs/service/account.py</extracomment>
      <translation>只有连接本机时才允许明文 HTTP，请使用 https://{host}</translation>
    </message>
    <message>
      <source>Give both the access key and the secret key</source>
      <extracomment>jobs/service/account.py</extracomment>
      <translation>请同时填写 Access Key 和 Secret Key</translation>
    </message>
    <message>
      <source>A key holds a space or another character that keys never have; copy it again</source>
      <extracomment>jobs/service/account.py</extracomment>
      <translation>密钥中含有空格或其他不应出现的字符，请重新复制</translation>
    </message>
    <message>
      <source>The keyring did not delete the keys: {reason}</source>
      <extracomment>jobs/service/account.py</extracomment>
      <translation>密钥环未能删除密钥：{reason}</translation>
    </message>
    <message>
      <source>CPU cores</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>CPU 核数</translation>
    </message>
    <message>
      <source>Memory (GB)</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>内存 (GB)</translation>
    </message>
    <message>
      <source>The queue is closed.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>队列已关闭。</translation>
    </message>
    <message>
      <source>The queue does not report its size.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>队列未提供其容量。</translation>
    </message>
    <message>
      <source>{resource}: needs {need:g}, {free:g} of {total:g} free</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>{resource}：需要 {need:g}，空闲 {free:g}，共 {total:g}</translation>
    </message>
    <message>
      <source>The job asks for nothing that the queue counts.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>任务未申请任何计入队列配额的资源。</translation>
    </message>
    <message>
      <source>no accelerators</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>无加速卡</translation>
    </message>
    <message>
      <source>The queue has no such cards. It has: {offered}.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>队列中没有这种卡。现有：{offered}。</translation>
    </message>
    <message>
      <source>Fits the queue now.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>队列当前资源充足。</translation>
    </message>
    <message>
      <source>Will wait until other jobs finish.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>需等待其他任务结束。</translation>
    </message>
    <message>
      <source>Larger than the queue: it starts only if this elastic queue can borrow the rest.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>超出队列容量：只有此弹性队列能借到其余资源时才会启动。</translation>
    </message>
    <message>
      <source>Larger than the whole queue, so it cannot start.</source>
      <extracomment>jobs/service/capacity.py</extracomment>
      <translation>超出队列总容量，无法启动。</translation>
    </message>
    <message>
      <source>The service's answer names no job.</source>
      <extracomment>jobs/service/client.py</extracomment>
      <translation>服务的响应中没有任务信息。</translation>
    </message>
    <message>
      <source>The service's answer is empty.</source>
      <extracomment>jobs/service/client.py</extracomment>
      <translation>服务返回了空响应。</translation>
    </message>
    <message>
      <source>Saving the log of {pod}: {count:,} lines</source>
      <extracomment>jobs/service/following.py</extracomment>
      <translation>正在保存 {pod} 的日志：{count:,} 行</translation>
    </message>
    <message>
      <source>The list is longer than {count:,} pages.</source>
      <extracomment>jobs/service/paging.py</extracomment>
      <translation>列表超过了 {count:,} 页。</translation>
    </message>
    <message>
      <source>Submitting {name}</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>正在提交 {name}</translation>
    </message>
    <message>
      <source>The job was not created. {problem}</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>任务未创建。{problem}</translation>
    </message>
    <message>
      <source>{outcome}
What went wrong: {problem}</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>{outcome}
出错原因：{problem}</translation>
    </message>
    <message>
      <source>{name} was created as {id}.</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>{name} 已创建，ID 为 {id}。</translation>
    </message>
    <message>
      <source>Looking for {name}</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>正在查找 {name}</translation>
    </message>
    <message>
      <source>{name} was created all the same, as {id}. Do not submit it again.</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>{name} 实际已创建，ID 为 {id}。请勿重复提交。</translation>
    </message>
    <message>
      <source>The queue does not list it yet, but it may still appear.</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>队列中暂时没有该任务，但它稍后仍可能出现。</translation>
    </message>
    <message>
      <source>Looking for it failed: {problem}</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>查找失败：{problem}</translation>
    </message>
    <message>
      <source>It is not known whether {name} was created, and it was not sent again. Its label is {label}. {finding}</source>
      <extracomment>jobs/service/submitting.py</extracomment>
      <translation>无法确定 {name} 是否已创建，也未重新发送。其标签为 {label}。{finding}</translation>
    </message>
    <message>
      <source>The service could not read the request.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务无法解析该请求。</translation>
    </message>
    <message>
      <source>The service does not know this access key.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务无法识别此 Access Key。</translation>
    </message>
    <message>
      <source>The secret key does not belong to this access key.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>Secret Key 与此 Access Key 不匹配。</translation>
    </message>
    <message>
      <source>The service could not read the signature. Check the keys.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务无法解析签名。请检查密钥。</translation>
    </message>
    <message>
      <source>The request looked out of date. Check this computer's clock.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>请求被判定为已过期。请检查本机时钟。</translation>
    </message>
    <message>
      <source>This account may not do that, or the job is in another queue.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>此账号无权执行该操作，或任务位于其他队列。</translation>
    </message>
    <message>
      <source>AIHC is not enabled for this account.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>此账号未开通 AIHC。</translation>
    </message>
    <message>
      <source>The service refused a value in the request.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务拒绝了请求中的某个值。</translation>
    </message>
    <message>
      <source>This endpoint does not speak version 2 of the AIHC API.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>此服务地址不支持 AIHC API v2。</translation>
    </message>
    <message>
      <source>The service failed internally.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务内部错误。</translation>
    </message>
    <message>
      <source>The service cannot find the job.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务找不到该任务。</translation>
    </message>
    <message>
      <source>{problem} (Request ID: {request_id})</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>{problem}（请求 ID：{request_id}）</translation>
    </message>
    <message>
      <source>Cannot connect to {endpoint}: {reason}.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>无法连接 {endpoint}：{reason}。</translation>
    </message>
    <message>
      <source>no answer</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>无响应</translation>
    </message>
    <message>
      <source>The service did not answer within {seconds:g} s.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务在 {seconds:g} 秒内未响应。</translation>
    </message>
    <message>
      <source>The connection broke before the answer was complete.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>响应尚未接收完，连接已断开。</translation>
    </message>
    <message>
      <source>The answer is larger than {size} MB.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>响应超过 {size} MB。</translation>
    </message>
    <message>
      <source>The answer (HTTP {status}) is not from the AIHC API. A gateway or proxy may be in the way.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>响应（HTTP {status}）并非来自 AIHC API，可能被网关或代理拦截。</translation>
    </message>
    <message>
      <source>The service is getting too many requests. Try again shortly.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务收到的请求过多，请稍后重试。</translation>
    </message>
    <message>
      <source>The service failed.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务出错。</translation>
    </message>
    <message>
      <source>The service refused the request.</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>服务拒绝了该请求。</translation>
    </message>
    <message>
      <source>{explanation} It said: {code} (HTTP {status}) {message}</source>
      <extracomment>jobs/service/transport.py</extracomment>
      <translation>{explanation}服务返回：{code}（HTTP {status}）{message}</translation>
    </message>
    <message>
      <source>Low</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>低</translation>
    </message>
    <message>
      <source>Normal</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>中</translation>
    </message>
    <message>
      <source>High</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>高</translation>
    </message>
    <message>
      <source>Beijing</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>北京</translation>
    </message>
    <message>
      <source>Guangzhou</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>广州</translation>
    </message>
    <message>
      <source>Suzhou</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>苏州</translation>
    </message>
    <message>
      <source>Baoding</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>保定</translation>
    </message>
    <message>
      <source>Wuhan</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>武汉</translation>
    </message>
    <message>
      <source>Yangquan</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>阳泉</translation>
    </message>
    <message>
      <source>Hong Kong</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>香港</translation>
    </message>
    <message>
      <source>PFS parallel file system</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>并行文件存储 PFS</translation>
    </message>
    <message>
      <source>BOS bucket</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>对象存储 BOS</translation>
    </message>
    <message>
      <source>CFS file share</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>文件存储 CFS</translation>
    </message>
    <message>
      <source>Path on the node</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>节点本地路径</translation>
    </message>
    <message>
      <source>Dataset</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>数据集</translation>
    </message>
    <message>
      <source>Public dataset</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>公共数据集</translation>
    </message>
    <message>
      <source>RapidFS</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>RapidFS</translation>
    </message>
    <message>
      <source>Empty directory</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>空目录</translation>
    </message>
    <message>
      <source>PFS L1</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>PFS L1</translation>
    </message>
    <message>
      <source>PFS L2</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>PFS L2</translation>
    </message>
    <message>
      <source>Started</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>开始运行</translation>
    </message>
    <message>
      <source>Succeeded</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>成功</translation>
    </message>
    <message>
      <source>Failed</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>失败</translation>
    </message>
    <message>
      <source>Recovered</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>已恢复</translation>
    </message>
    <message>
      <source>Node fault</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>节点故障</translation>
    </message>
    <message>
      <source>Hung</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>卡死</translation>
    </message>
    <message>
      <source>Card use</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>卡利用率</translation>
    </message>
    <message>
      <source>Card memory use</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>显存使用率</translation>
    </message>
    <message>
      <source>CPU use</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>CPU 使用率</translation>
    </message>
    <message>
      <source>Host memory use</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>主机内存使用率</translation>
    </message>
    <message>
      <source>Tensor core use</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>Tensor Core 利用率</translation>
    </message>
    <message>
      <source>Card temperature</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>卡温度</translation>
    </message>
    <message>
      <source>Card power</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>卡功耗</translation>
    </message>
    <message>
      <source>Disk read</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>磁盘读取</translation>
    </message>
    <message>
      <source>Disk write</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>磁盘写入</translation>
    </message>
    <message>
      <source>RDMA sent</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>RDMA 发送</translation>
    </message>
    <message>
      <source>RDMA received</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>RDMA 接收</translation>
    </message>
    <message>
      <source>RDMA send errors</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>RDMA 发送错误</translation>
    </message>
    <message>
      <source>RDMA receive errors</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>RDMA 接收错误</translation>
    </message>
    <message>
      <source>NVLink sent</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>NVLink 发送</translation>
    </message>
    <message>
      <source>NVLink received</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>NVLink 接收</translation>
    </message>
    <message>
      <source>PCIe sent</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>PCIe 发送</translation>
    </message>
    <message>
      <source>PCIe received</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>PCIe 接收</translation>
    </message>
    <message>
      <source>Created</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>已创建</translation>
    </message>
    <message>
      <source>Scheduled</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>已调度</translation>
    </message>
    <message>
      <source>Starting</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>启动中</translation>
    </message>
    <message>
      <source>Pending</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>待运行</translation>
    </message>
    <message>
      <source>Restarting</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>重启中</translation>
    </message>
    <message>
      <source>Abnormal</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>异常</translation>
    </message>
    <message>
      <source>Stopping</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>停止中</translation>
    </message>
    <message>
      <source>Stopped</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>已停止</translation>
    </message>
    <message>
      <source>ManualTermination</source>
      <extracomment>jobs/spec/catalogue.py</extracomment>
      <translation>手动终止</translation>
    </message>
    <message>
      <source>{replicas} × {cards}</source>
      <extracomment>jobs/spec/summary.py</extracomment>
      <translation>{replicas} × {cards}</translation>
    </message>
    <message>
      <source>{replicas} × no accelerator</source>
      <extracomment>jobs/spec/summary.py</extracomment>
      <translation>{replicas} × 无加速卡</translation>
    </message>
    <message>
      <source>Endpoint</source>
      <extracomment>jobs/spec/summary.py</extracomment>
      <translation>服务地址</translation>
    </message>
    <message>
      <source>Replicas</source>
      <extracomment>jobs/spec/summary.py</extracomment>
      <translation>副本数</translation>
    </message>
    <message>
      <source>Image</source>
      <extracomment>jobs/spec/summary.py</extracomment>
      <translation>镜像</translation>
    </message>
    <message>
      <source>Out of memory</source>
      <extracomment>logs/events.py</extracomment>
      <translation>内存不足</translation>
    </message>
    <message>
      <source>Device error</source>
      <extracomment>logs/events.py</extracomment>
      <translation>设备错误</translation>
    </message>
    <message>
      <source>Python exception</source>
      <extracomment>logs/events.py</extracomment>
      <translation>Python 异常</translation>
    </message>
    <message>
      <source>Killed by a signal</source>
      <extracomment>logs/events.py</extracomment>
      <translation>被信号终止</translation>
    </message>
    <message>
      <source>Exited with an error</source>
      <extracomment>logs/events.py</extracomment>
      <translation>异常退出</translation>
    </message>
    <message>
      <source>Watchdog blocked</source>
      <extracomment>logs/events.py</extracomment>
      <translation>看门狗被阻塞</translation>
    </message>
    <message>
      <source>Timed out waiting for other ranks</source>
      <extracomment>logs/events.py</extracomment>
      <translation>等待其他 Rank 超时</translation>
    </message>
    <message>
      <source>Lost the connection to another rank</source>
      <extracomment>logs/events.py</extracomment>
      <translation>与其他 Rank 的连接中断</translation>
    </message>
    <message>
      <source>Stopped from outside</source>
      <extracomment>logs/events.py</extracomment>
      <translation>被外部停止</translation>
    </message>
    <message>
      <source>Told of another rank's timeout</source>
      <extracomment>logs/events.py</extracomment>
      <translation>收到其他 Rank 的超时通知</translation>
    </message>
    <message>
      <source>“{name}” is not a known device; choose from {names}</source>
      <extracomment>prediction/analytic/hardware.py</extracomment>
      <translation>“{name}”不是已知的设备；可选：{names}</translation>
    </message>
    <message>
      <source>No global batch was given, so this is for {count:,} sequences in a step.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>未给出全局批大小，按每次迭代 {count:,} 条序列计算。</translation>
    </message>
    <message>
      <source>{name}: {billions:.3g} billion parameters, sequences of {tokens:,} tokens, 16-bit weights, {bits}-bit gradients and Adam, as Megatron-LM runs them.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>{name}：{billions:.3g}B 参数，序列长度 {tokens:,}，16 位权重，{bits} 位梯度，Adam 优化器，按 Megatron-LM 的方式运行。</translation>
    </message>
    <message>
      <source>Flash attention.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>使用 Flash Attention。</translation>
    </message>
    <message>
      <source>Attention without flash kernels.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>不使用 Flash Attention。</translation>
    </message>
    <message>
      <source>Every expert gets the same number of tokens, and TP does not split the experts.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>每个专家分到的 Token 数相同，且 TP 不切分专家。</translation>
    </message>
    <message>
      <source>{name}: {tflops:,.0f} TFLOPS at its peak, {share} of that in large matrix products, {memory:.0f} GiB, {cards} cards in a host with {link:,.0f} GB/s each.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>{name}：峰值 {tflops:,.0f} TFLOPS，大矩阵乘可达其 {share}，内存 {memory:.0f} GiB，每台主机 {cards} 卡，每卡 {link:,.0f} GB/s。</translation>
    </message>
    <message>
      <source>{speed:g} GB/s for each card between hosts, with no congestion.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>主机之间每卡 {speed:g} GB/s，且没有拥塞。</translation>
    </message>
    <message>
      <source>Gradients are reduced during the last backward pass.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>梯度在最后一次反向期间归约。</translation>
    </message>
    <message>
      <source>Gradients are reduced after the last backward pass.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>梯度在最后一次反向之后归约。</translation>
    </message>
    <message>
      <source>No prediction was checked against a run on the {name}.</source>
      <extracomment>prediction/analytic/predictor.py</extracomment>
      <translation>预测未曾与 {name} 上的实际运行核对。</translation>
    </message>
    <message>
      <source>{key} is missing</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>缺少 {key}</translation>
    </message>
    <message>
      <source>{key}: “{value}” is not a usable whole number</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>{key}：“{value}”不是可用的整数</translation>
    </message>
    <message>
      <source>is not a model's config.json</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>不是模型的 config.json</translation>
    </message>
    <message>
      <source>only decoders made of attention and feed-forward layers can be predicted</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>只能预测由注意力层和前馈层组成的解码器</translation>
    </message>
    <message>
      <source>more than the limit of {most:,} layers</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>超过 {most:,} 层的上限</translation>
    </message>
    <message>
      <source>num_experts_per_tok is above the number of experts</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>num_experts_per_tok 大于专家数</translation>
    </message>
    <message>
      <source>Only the language model is counted, not the vision or audio encoder.</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>只计入语言模型，不含视觉或音频编码器。</translation>
    </message>
    <message>
      <source>Multi-token prediction layers are not counted.</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>不计入多 Token 预测层。</translation>
    </message>
    <message>
      <source>Attention is counted over the whole sequence, without the sliding window.</source>
      <extracomment>prediction/analytic/shape.py</extracomment>
      <translation>注意力按整条序列计算，不考虑滑动窗口。</translation>
    </message>
    <message>
      <source>The attention heads</source>
      <extracomment>prediction/analytic/work.py</extracomment>
      <translation>注意力头数</translation>
    </message>
    <message>
      <source>The key-value heads</source>
      <extracomment>prediction/analytic/work.py</extracomment>
      <translation>KV 头数</translation>
    </message>
    <message>
      <source>The feed-forward size</source>
      <extracomment>prediction/analytic/work.py</extracomment>
      <translation>前馈层宽度</translation>
    </message>
    <message>
      <source>EP above 1 needs a model with experts</source>
      <extracomment>prediction/analytic/work.py</extracomment>
      <translation>EP 大于 1 时，模型必须有专家</translation>
    </message>
    <message>
      <source>The experts</source>
      <extracomment>prediction/analytic/work.py</extracomment>
      <translation>专家数</translation>
    </message>
    <message>
      <source>Experts with TP above 1 need sequence parallelism</source>
      <extracomment>prediction/analytic/work.py</extracomment>
      <translation>有专家且 TP 大于 1 时，必须开启序列并行</translation>
    </message>
    <message>
      <source>The sequence length</source>
      <extracomment>prediction/analytic/work.py</extracomment>
      <translation>序列长度</translation>
    </message>
    <message>
      <source>A prediction needs a profile or a model's config.json.</source>
      <extracomment>prediction/facts.py</extracomment>
      <translation>预测需要性能数据或模型的 config.json。</translation>
    </message>
    <message>
      <source>No device was named, so this is for the {name}.</source>
      <extracomment>prediction/facts.py</extracomment>
      <translation>未指定设备，按 {name} 计算。</translation>
    </message>
    <message>
      <source>No sequence length was given, so this is for {tokens:,} tokens.</source>
      <extracomment>prediction/facts.py</extracomment>
      <translation>未给出序列长度，按 {tokens:,} 个 Token 计算。</translation>
    </message>
    <message>
      <source>The profile shows {recorded} layers, but {name} has {layers}. Is it the recorded job's model?</source>
      <extracomment>prediction/facts.py</extracomment>
      <translation>性能数据显示 {recorded} 层，而 {name} 有 {layers} 层。它是所采集任务的模型吗？</translation>
    </message>
    <message>
      <source>A card gets more of the model or larger microbatches, which may not fit.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>单卡分到更多模型或更大的微批，内存可能放不下。</translation>
    </message>
    <message>
      <source>Memory is not predicted: that needs the model's config.json, the sequence length and the global batch.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>未预测内存：这需要模型的 config.json、序列长度和全局批大小。</translation>
    </message>
    <message>
      <source>Memory comes from the model's sizes, with recomputation: {kind}.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>内存由模型的尺寸算出，重计算：{kind}。</translation>
    </message>
    <message>
      <source>Recomputation, ZeRO and sequence parallelism are taken as the recorded job's: they change no time.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>重计算、ZeRO 和序列并行被视为所采集任务原有的设置：它们不改变耗时。</translation>
    </message>
    <message>
      <source>The profile has no gradient exchange, so only its latency is counted, and the range is wide. For its transfer, give the gradients' size (--gradient-mb) and the speed within a host (--link-gbps).</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>性能数据中没有梯度同步，因此只计入其时延，区间较宽。要计入传输时间，请给出梯度大小（--gradient-mb）和主机内带宽（--link-gbps）。</translation>
    </message>
    <message>
      <source>The same kernels come {count} times. To make your {layers} layers, {repeats} were taken as one.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>相同的 Kernel 重复了 {count} 次。为得到所给的 {layers} 层，每 {repeats} 次算作一层。</translation>
    </message>
    <message>
      <source>The recorded layout replays poorly, so this prediction is rough.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>所采集布局的回放误差较大，因此预测较粗略。</translation>
    </message>
    <message>
      <source>No prediction was checked against a run on an NPU.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>预测未曾与 NPU 上的实际运行核对。</translation>
    </message>
    <message>
      <source>This profile is simulated.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>这份性能数据是模拟的。</translation>
    </message>
    <message>
      <source>Recorded: {layout}, microbatches: {count}. A step takes {step} (steps measured: {steps}).</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>采集时：{layout}，微批数 {count}。每次迭代耗时 {step}（测得 {steps} 次迭代）。</translation>
    </message>
    <message>
      <source>Layers by stage, counted from the kernels that repeat: {layers}.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>由重复的 Kernel 数出的各阶段层数：{layers}。</translation>
    </message>
    <message>
      <source>For one microbatch, a layer takes {forward} forward and {backward} backward.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>对一个微批，每层前向 {forward}，反向 {backward}。</translation>
    </message>
    <message>
      <source>For one microbatch, a stage takes {forward} forward and {backward} backward.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>对一个微批，每个阶段前向 {forward}，反向 {backward}。</translation>
    </message>
    <message>
      <source>Besides their layers, the first stage takes {first} and the last {last}.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>除各层之外，首个阶段另需 {first}，最后一个阶段另需 {last}。</translation>
    </message>
    <message>
      <source>Once in a step: {gradients} of exposed gradient exchange, {optimizer} of optimizer, {other} of the rest.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>每次迭代一次：未掩盖的梯度同步 {gradients}，优化器 {optimizer}，其余 {other}。</translation>
    </message>
    <message>
      <source>Replayed from these, the recorded step is {error} off. That is corrected for.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>据此回放，所采集的迭代偏差 {error}。该偏差已校正。</translation>
    </message>
    <message>
      <source>A microbatch is {ratio} times the recorded size, and its kernels' time follows in proportion.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>微批大小是采集时的 {ratio} 倍，其 Kernel 耗时按比例变化。</translation>
    </message>
    <message>
      <source>The global batch can be divided that way; the profile does not show its size.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>全局批可以这样切分；性能数据未显示其大小。</translation>
    </message>
    <message>
      <source>The recorded stages hold {layers} layers. These were not counted from the kernels.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>采集时各阶段的层数为 {layers}。这不是由 Kernel 数出的。</translation>
    </message>
    <message>
      <source>A layer costs the same on any stage, and the optimizer's time follows the layers.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>一层在任何阶段上的耗时都相同，优化器耗时随层数变化。</translation>
    </message>
    <message>
      <source>Stage {stage} takes {ratio:.2f} times as long for the same layers. That stays with its card.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>同样的层在阶段 {stage} 上耗时为 {ratio:.2f} 倍。这一差异留在它的卡上。</translation>
    </message>
    <message>
      <source>TP divides all kernels' work evenly. This was not measured, so it is rough.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>TP 均分所有 Kernel 的计算量。这未经测量，因此较粗略。</translation>
    </message>
    <message>
      <source>TP {tp} divides the model's heads.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>TP {tp} 能整除模型的头数。</translation>
    </message>
    <message>
      <source>The new pipeline runs {schedule}.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>新的流水线采用 {schedule} 调度。</translation>
    </message>
    <message>
      <source>The job ran as {layout}: the profile does not state that, and it is the plainest fit to its traffic.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>任务以 {layout} 运行：性能数据并未写明，这是与其通信最相符的最简布局。</translation>
    </message>
    <message>
      <source>No kernel is named as a backward one, so the passes were told apart by their order alone.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>没有名称表明是反向的 Kernel，因此仅凭顺序区分前向与反向。</translation>
    </message>
    <message>
      <source>{axis} traffic was not measured on this link. It is priced from its size, at {speed:.3g} GB/s.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>未在这条链路上测得 {axis} 通信。按其数据量以 {speed:.3g} GB/s 估算。</translation>
    </message>
    <message>
      <source>{axis} traffic was not measured on this link, and its size or speed is unknown. It costs {time}.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>未在这条链路上测得 {axis} 通信，其数据量或带宽未知。按 {time} 计。</translation>
    </message>
    <message>
      <source>{axis} traffic is the measured one, scaled as a ring of {members}.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>{axis} 通信取实测值，并按 {members} 卡的环换算。</translation>
    </message>
    <message>
      <source>The added cards are as fast as the recorded ones, and a host has {cards}.</source>
      <extracomment>prediction/measured/grounds.py</extracomment>
      <translation>新增的卡与采集时的卡一样快，每台主机 {cards} 卡。</translation>
    </message>
    <message>
      <source>The profile's layers are given for {count} stages, but it has {pp}</source>
      <extracomment>prediction/measured/layer_costs.py</extracomment>
      <translation>给出了 {count} 个阶段的层数，但性能数据有 {pp} 个阶段</translation>
    </message>
    <message>
      <source>The profile has {pp} stages, so its model cannot have only {layers} layers</source>
      <extracomment>prediction/measured/layer_costs.py</extracomment>
      <translation>性能数据有 {pp} 个阶段，其模型不可能只有 {layers} 层</translation>
    </message>
    <message>
      <source>{layers} equal layers do not fit the recorded stages' times. Give the recorded layers (--profile-layers).</source>
      <extracomment>prediction/measured/layer_costs.py</extracomment>
      <translation>{layers} 个相同的层与采集到的各阶段耗时不符。请给出采集时的层数（--profile-layers）。</translation>
    </message>
    <message>
      <source>The profile has no communication. Give the speed within a host (--link-gbps).</source>
      <extracomment>prediction/measured/links.py</extracomment>
      <translation>性能数据中没有通信。请给出主机内带宽（--link-gbps）。</translation>
    </message>
    <message>
      <source>{axis} {size} would leave a host of {cards} cards, and the profile does not show the speed between hosts. Give that (--network-gbps), or the cards per host (--cards-per-host).</source>
      <extracomment>prediction/measured/links.py</extracomment>
      <translation>{axis} {size} 会跨出 {cards} 卡的主机，而性能数据未显示主机间带宽。请给出该带宽（--network-gbps）或每台主机的卡数（--cards-per-host）。</translation>
    </message>
    <message>
      <source>The profile does not show what this tensor parallelism would cost. Give the speed within a host (--link-gbps) and the activations' size (--activation-mb).</source>
      <extracomment>prediction/measured/links.py</extracomment>
      <translation>性能数据无法说明这种张量并行的开销。请给出主机内带宽（--link-gbps）和激活值大小（--activation-mb）。</translation>
    </message>
    <message>
      <source>The profile does not show the gradients' size. Give that (--gradient-mb), or the model.</source>
      <extracomment>prediction/measured/links.py</extracomment>
      <translation>性能数据未显示梯度大小。请给出梯度大小（--gradient-mb）或模型。</translation>
    </message>
    <message>
      <source>A prediction needs every stage of one pipeline, such as ranks {ranks}. Profile those too.</source>
      <extracomment>prediction/measured/pipelines.py</extracomment>
      <translation>预测需要一条流水线的所有阶段，例如 Rank {ranks}。请一并采集。</translation>
    </message>
    <message>
      <source>No step was recorded on every stage of a pipeline.</source>
      <extracomment>prediction/measured/pipelines.py</extracomment>
      <translation>没有哪次迭代在一条流水线的所有阶段上都被采集到。</translation>
    </message>
    <message>
      <source>The layout has {pp} stages, but the profile shows no sends between them.</source>
      <extracomment>prediction/measured/pipelines.py</extracomment>
      <translation>布局有 {pp} 个阶段，但性能数据中没有它们之间的发送。</translation>
    </message>
    <message>
      <source>The recorded schedule is none of GPipe, 1F1B and interleaved 1F1B.</source>
      <extracomment>prediction/measured/pipelines.py</extracomment>
      <translation>采集到的调度不是 GPipe、1F1B 或交错式 1F1B。</translation>
    </message>
    <message>
      <source>Replayed as {schedule} with {count} microbatches, the recorded step is {error} off its measured time, so nothing can be predicted. Check the layout, or give the recorded microbatches (--profile-microbatches).</source>
      <extracomment>prediction/measured/predictor.py</extracomment>
      <translation>按 {schedule}、{count} 个微批回放，所采集的迭代与实测耗时相差 {error}，因此无法预测。请检查布局，或给出采集时的微批数（--profile-microbatches）。</translation>
    </message>
    <message>
      <source>The profile does not show its batch. Give --global-batch, or --microbatches instead.</source>
      <extracomment>prediction/measured/predictor.py</extracomment>
      <translation>性能数据未显示批大小。请给出 --global-batch，或改用 --microbatches。</translation>
    </message>
    <message>
      <source>A profile cannot tell what another CP or EP would cost. Predict from the model alone.</source>
      <extracomment>prediction/measured/predictor.py</extracomment>
      <translation>性能数据无法说明其他 CP 或 EP 的开销。请只用模型预测。</translation>
    </message>
    <message>
      <source>The profile does not show how many layers the model has. Give the recorded layers (--profile-layers), or the model (--model).</source>
      <extracomment>prediction/measured/predictor.py</extracomment>
      <translation>性能数据未显示模型的层数。请给出采集时的层数（--profile-layers）或模型（--model）。</translation>
    </message>
    <message>
      <source>The stages' layers add up to {given}, but the profile shows {layers} ({split}). If it was miscounted, give the recorded layers (--profile-layers).</source>
      <extracomment>prediction/measured/predictor.py</extracomment>
      <translation>各阶段的层数之和为 {given}，但性能数据显示 {layers} 层（{split}）。如果数错了，请给出采集时的层数（--profile-layers）。</translation>
    </message>
    <message>
      <source>Measuring the passes</source>
      <extracomment>prediction/measured/recording.py</extracomment>
      <translation>正在测量前向与反向</translation>
    </message>
    <message>
      <source>A prediction needs each rank's kernels. Open the ranks' own profiles, not only a summary.</source>
      <extracomment>prediction/measured/recording.py</extracomment>
      <translation>预测需要各 Rank 的 Kernel。请打开各 Rank 自己的性能数据，而不只是汇总。</translation>
    </message>
    <message>
      <source>The profile has rank {rank}, which {layout} has no room for</source>
      <extracomment>prediction/measured/recording.py</extracomment>
      <translation>性能数据中有 Rank {rank}，而 {layout} 容纳不下它</translation>
    </message>
    <message>
      <source>Only training steps can be predicted, and this job serves a model.</source>
      <extracomment>prediction/measured/sizes.py</extracomment>
      <translation>只能预测训练迭代，而这是推理任务。</translation>
    </message>
    <message>
      <source>The profile does not show its own layout. Enter it on the Strategy page, or give --profile-sizes, such as tp=2,dp=4,pp=2.</source>
      <extracomment>prediction/measured/sizes.py</extracomment>
      <translation>性能数据未显示其布局。请在并行策略页输入，或给出 --profile-sizes，例如 tp=2,dp=4,pp=2。</translation>
    </message>
    <message>
      <source>Memory is near the card's limit, so a fragmented pool may still run out.</source>
      <extracomment>prediction/results.py</extracomment>
      <translation>内存接近上限，内存池碎片仍可能导致内存不足。</translation>
    </message>
    <message>
      <source>“{text}” is not a list of layers such as 3,3,2,2</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>“{text}”不是形如 3,3,2,2 的层数列表</translation>
    </message>
    <message>
      <source>Every stage needs at least one layer</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>每个阶段至少需要一层</translation>
    </message>
    <message>
      <source>A model has at most {most:,} layers</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>模型最多 {most:,} 层</translation>
    </message>
    <message>
      <source>The global batch</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>全局批大小</translation>
    </message>
    <message>
      <source>DP × microbatches</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>DP × 微批数</translation>
    </message>
    <message>
      <source>DP × the microbatch size</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>DP × 微批大小</translation>
    </message>
    <message>
      <source>The global batch ({batch}) must equal DP × microbatches × the microbatch size ({product})</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>全局批大小（{batch}）必须等于 DP × 微批数 × 微批大小（{product}）</translation>
    </message>
    <message>
      <source>PP ({pp}) cannot be above the number of layers ({layers})</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>PP（{pp}）不能大于层数（{layers}）</translation>
    </message>
    <message>
      <source>{whole_name} ({whole}) must be a multiple of {part_name} ({part})</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>{whole_name}（{whole}）必须是 {part_name}（{part}）的倍数</translation>
    </message>
    <message>
      <source>TP × CP × DP × PP is {size} ranks; the limit is {most}</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>TP × CP × DP × PP 共 {size} 个 Rank，上限为 {most}</translation>
    </message>
    <message>
      <source>A step has from 1 to {most:,} microbatches</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>每次迭代的微批数应为 1 到 {most:,}</translation>
    </message>
    <message>
      <source>The interleaved schedule, and no other, has two or more virtual stages on a card</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>交错式调度每卡须有两个或更多虚拟阶段，其他调度则不能有</translation>
    </message>
    <message>
      <source>The interleaved schedule needs PP above 1</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>交错式调度要求 PP 大于 1</translation>
    </message>
    <message>
      <source>The interleaved schedule needs the same number of layers on every stage</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>交错式调度要求每个阶段的层数相同</translation>
    </message>
    <message>
      <source>The layers of a stage</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>每个阶段的层数</translation>
    </message>
    <message>
      <source>its virtual stages</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>其虚拟阶段数</translation>
    </message>
    <message>
      <source>The interleaved schedule's microbatches</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>交错式调度的微批数</translation>
    </message>
    <message>
      <source>Layers are given for {count} stages, but PP is {pp}</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>给出了 {count} 个阶段的层数，但 PP 为 {pp}</translation>
    </message>
    <message>
      <source>The stages' layers add up to {given}, but the model has {layers}</source>
      <extracomment>prediction/rules.py</extracomment>
      <translation>各阶段的层数之和为 {given}，但模型有 {layers} 层</translation>
    </message>
    <message>
      <source>A search needs a number of cards from 1 to {most:,}</source>
      <extracomment>prediction/search.py</extracomment>
      <translation>搜索需要给出卡数，范围为 1 到 {most:,}</translation>
    </message>
    <message>
      <source>Searching layouts</source>
      <extracomment>prediction/search.py</extracomment>
      <translation>正在搜索布局</translation>
    </message>
    <message>
      <source>None of the {count:,} valid layouts fits: the smallest needs {size:,.1f} GiB on a card.</source>
      <extracomment>prediction/search.py</extracomment>
      <translation>{count:,} 种有效布局都放不下：最小的每卡也需要 {size:,.1f} GiB。</translation>
    </message>
    <message>
      <source>No layout is valid for this number of cards and this batch.</source>
      <extracomment>prediction/search.py</extracomment>
      <translation>对这个卡数和批大小，没有有效的布局。</translation>
    </message>
    <message>
      <source>VeOmni's FLOP counter</source>
      <extracomment>profiles/devices.py</extracomment>
      <translation>VeOmni 的 FLOP 计数器</translation>
    </message>
    <message>
      <source>widely reported; no data sheet was checked</source>
      <extracomment>profiles/devices.py</extracomment>
      <translation>常见说法，未核对规格书</translation>
    </message>
    <message>
      <source>simulated</source>
      <extracomment>profiles/devices.py</extracomment>
      <translation>模拟</translation>
    </message>
    <message>
      <source>{lack} {hint}</source>
      <extracomment>profiles/hints.py</extracomment>
      <translation>{lack}{hint}</translation>
    </message>
    <message>
      <source>{file} is no longer there, and host calls are read from it.</source>
      <extracomment>profiles/host/activity.py</extracomment>
      <translation>{file} 已不存在，而 Host 调用需要从中读取。</translation>
    </message>
    <message>
      <source>The rank has over {limit:,} host calls. Record fewer steps, or without with_stack.</source>
      <extracomment>profiles/host/records.py</extracomment>
      <translation>该 Rank 的 Host 调用超过 {limit:,} 次。请少采集几个迭代，或关闭 with_stack。</translation>
    </message>
    <message>
      <source>There is no capture {number}: {count} found, numbered from 0</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>没有编号为 {number} 的采集：共找到 {count} 次，从 0 开始编号</translation>
    </message>
    <message>
      <source>An older capture exists; choose it with --capture 1</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>存在更早的一次采集，可用 --capture 1 选择</translation>
    </message>
    <message>
      <source>Ranks missing or unreadable: {ranks}. The result is incomplete</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>以下 Rank 缺失或无法读取：{ranks}。结果不完整</translation>
    </message>
    <message>
      <source>There are also dumps of a hang here; open them as capture {number} (--capture {number})</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>这里还有卡死任务的转储文件；可作为第 {number} 次采集打开（--capture {number}）</translation>
    </message>
    <message>
      <source>{count} captures were found in {path}; only {label} is shown</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>在 {path} 中找到 {count} 次采集，仅显示 {label}</translation>
    </message>
    <message>
      <source>The logs there show no failure</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>其中的日志没有显示故障</translation>
    </message>
    <message>
      <source>Reading ranks</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>读取各 Rank</translation>
    </message>
    <message>
      <source>rank {rank}</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>Rank {rank}</translation>
    </message>
    <message>
      <source>Reading the cluster summary</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>读取集群汇总</translation>
    </message>
    <message>
      <source>Ranks {ranks}: {problem}</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>Rank {ranks}：{problem}</translation>
    </message>
    <message>
      <source>No usable profile in {paths}</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>{paths} 中没有可用的性能数据</translation>
    </message>
    <message>
      <source>flight-recorder dumps and logs</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>Flight Recorder 转储文件和日志</translation>
    </message>
    <message>
      <source>Looked for {formats}</source>
      <extracomment>profiles/load.py</extracomment>
      <translation>已查找：{formats}</translation>
    </message>
    <message>
      <source>Ranks {ranks} were recorded {minutes:,} minutes after the others ended: they are different captures, or a host's clock is wrong</source>
      <extracomment>profiles/loader/assembly.py</extracomment>
      <translation>Rank {ranks} 的采集时间比其他 Rank 的结束时间晚 {minutes:,} 分钟：它们不属于同一次采集，或某台主机的时钟有误</translation>
    </message>
    <message>
      <source>{copy} repeats {original} and was skipped</source>
      <extracomment>profiles/loader/copies.py</extracomment>
      <translation>{copy} 与 {original} 重复，已跳过</translation>
    </message>
    <message>
      <source>{count:,} copies were skipped in all</source>
      <extracomment>profiles/loader/copies.py</extracomment>
      <translation>共跳过 {count:,} 个副本</translation>
    </message>
    <message>
      <source>{path} does not exist</source>
      <extracomment>profiles/loader/discovery.py</extracomment>
      <translation>{path} 不存在</translation>
    </message>
    <message>
      <source>Looking for ranks: {count} found</source>
      <extracomment>profiles/loader/discovery.py</extracomment>
      <translation>正在查找 Rank：已找到 {count} 个</translation>
    </message>
    <message>
      <source>More than {limit:,} folders to search; open the profile's own folder</source>
      <extracomment>profiles/loader/discovery.py</extracomment>
      <translation>待搜索的文件夹超过 {limit:,} 个，请直接打开性能数据所在的文件夹</translation>
    </message>
    <message>
      <source>{path} is over {limit} folders deep and was skipped</source>
      <extracomment>profiles/loader/discovery.py</extracomment>
      <translation>{path} 的目录层级超过 {limit} 层，已跳过</translation>
    </message>
    <message>
      <source>Reading dumps</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>正在读取转储文件</translation>
    </message>
    <message>
      <source>flight recorder</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>Flight Recorder 转储</translation>
    </message>
    <message>
      <source>logs</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>日志</translation>
    </message>
    <message>
      <source>Ranks without a readable dump: {ranks}</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>没有可读转储文件的 Rank：{ranks}</translation>
    </message>
    <message>
      <source>Rank {rank}: {problem}</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>Rank {rank}：{problem}</translation>
    </message>
    <message>
      <source>Reading logs</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>正在读取日志</translation>
    </message>
    <message>
      <source>Only the last {size} MB of {file} were read, and its line numbers count from there</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>只读取了 {file} 的最后 {size} MB，行号从那里算起</translation>
    </message>
    <message>
      <source>Skipped, as neither a dump nor the log of a job: {files}</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>已跳过，既不是转储文件也不是任务日志：{files}</translation>
    </message>
    <message>
      <source>Skipped, as dumps whose names tell no rank: {files}</source>
      <extracomment>profiles/loader/hang_reader.py</extracomment>
      <translation>已跳过，无法从文件名得知 Rank 的转储文件：{files}</translation>
    </message>
    <message>
      <source>No rank id is recorded in {names}; numbered {ranks} by host and device</source>
      <extracomment>profiles/loader/numbering.py</extracomment>
      <translation>{names} 中未记录 Rank ID，已按主机和设备编号为 {ranks}</translation>
    </message>
    <message>
      <source>{file} is a kind of archive that is not read; unpack it, or pack it as .zip or .tar.gz</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>不支持 {file} 的压缩格式；请先解压，或打包为 .zip 或 .tar.gz</translation>
    </message>
    <message>
      <source>{file} is from a profiler that is not read; record with torch.profiler or Nsight Systems</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>不支持生成 {file} 的 Profiler；请使用 torch.profiler 或 Nsight Systems 采集</translation>
    </message>
    <message>
      <source>{file} is a Nsight Systems recording that was never finished; run QdstrmImporter on it</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 是未完成的 Nsight Systems 采集文件；请对它运行 QdstrmImporter</translation>
    </message>
    <message>
      <source>{file} is only a Git LFS pointer; fetch the file with git lfs pull</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 只是 Git LFS 指针；请用 git lfs pull 获取文件</translation>
    </message>
    <message>
      <source>{file} is only a git-annex pointer; fetch the file with git annex get</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 只是 git-annex 指针；请用 git annex get 获取文件</translation>
    </message>
    <message>
      <source>{file} is a web page, as a failed download may leave</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 是一个网页，可能是下载失败留下的</translation>
    </message>
    <message>
      <source>{file} is a zip archive; give it a name that ends in .zip</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 是 zip 压缩包；请将其扩展名改为 .zip</translation>
    </message>
    <message>
      <source>{file} is a database without any profiler's tables</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 是数据库，但不含任何 Profiler 的表</translation>
    </message>
    <message>
      <source>{file} is empty</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 是空文件</translation>
    </message>
    <message>
      <source>{file} is a Chrome trace, but not from PyTorch's or Ascend's profiler</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 是 Chrome trace，但并非来自 PyTorch 或昇腾的 Profiler</translation>
    </message>
    <message>
      <source>{file} is not a profiler file</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{file} 不是性能数据文件</translation>
    </message>
    <message>
      <source>{path} holds no files</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>{path} 中没有文件</translation>
    </message>
    <message>
      <source>The link {file} leads nowhere</source>
      <extracomment>profiles/loader/refusals.py</extracomment>
      <translation>链接 {file} 的目标不存在</translation>
    </message>
    <message>
      <source>{name} holds what a hung job left, and no measured steps</source>
      <extracomment>profiles/model.py</extracomment>
      <translation>{name} 是卡死任务留下的记录，不含实测的迭代</translation>
    </message>
    <message>
      <source>Step {step} is not in this profile, which has steps {steps}</source>
      <extracomment>profiles/model.py</extracomment>
      <translation>此性能数据中没有迭代 {step}，现有迭代为 {steps}</translation>
    </message>
    <message>
      <source>{file} has rows with no valid rank</source>
      <extracomment>profiles/readers/ascend/cluster_output.py</extracomment>
      <translation>{file} 中有些行缺少有效的 Rank</translation>
    </message>
    <message>
      <source>cluster summary</source>
      <extracomment>profiles/readers/ascend/cluster_output.py</extracomment>
      <translation>集群汇总</translation>
    </message>
    <message>
      <source>Give the profiler a schedule, and call its step() after each training step.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请为 Profiler 设置 schedule，并在每个训练迭代后调用其 step()。</translation>
    </message>
    <message>
      <source>Record with record_shapes=True and profiler_level=Level1.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 record_shapes=True 和 profiler_level=Level1 采集。</translation>
    </message>
    <message>
      <source>Record with profile_memory=True.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 profile_memory=True 采集。</translation>
    </message>
    <message>
      <source>Record with torch_npu.profiler.ProfilerActivity.NPU, and keep each rank's main DB or kernel_details.csv.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 torch_npu.profiler.ProfilerActivity.NPU 采集，并保留每个 Rank 的主 DB 或 kernel_details.csv。</translation>
    </message>
    <message>
      <source>Record every rank with torch_npu.profiler.ProfilerActivity.NPU, and keep its main DB or communication.json.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 torch_npu.profiler.ProfilerActivity.NPU 采集所有 Rank，并保留其主 DB 或 communication.json。</translation>
    </message>
    <message>
      <source>Record with torch_npu.profiler.ProfilerActivity.CPU, and keep each rank's main DB or trace_view.json.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 torch_npu.profiler.ProfilerActivity.CPU 采集，并保留每个 Rank 的主 DB 或 trace_view.json。</translation>
    </message>
    <message>
      <source>Pass gc_detect_threshold=1 to torch_npu.profiler._ExperimentalConfig.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请向 torch_npu.profiler._ExperimentalConfig 传入 gc_detect_threshold=1。</translation>
    </message>
    <message>
      <source>Record at profiler_level=Level1, and keep analysis.db or communication_matrix.json.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请以 profiler_level=Level1 采集，并保留 analysis.db 或 communication_matrix.json。</translation>
    </message>
    <message>
      <source>Record with mindspore.profiler.ProfilerActivity.NPU, and keep each rank's main DB or kernel_details.csv.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 mindspore.profiler.ProfilerActivity.NPU 采集，并保留每个 Rank 的主 DB 或 kernel_details.csv。</translation>
    </message>
    <message>
      <source>Record every rank with mindspore.profiler.ProfilerActivity.NPU, and keep its main DB or communication.json.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 mindspore.profiler.ProfilerActivity.NPU 采集所有 Rank，并保留其主 DB 或 communication.json。</translation>
    </message>
    <message>
      <source>Record with mindspore.profiler.ProfilerActivity.CPU, and keep each rank's main DB or trace_view.json.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 mindspore.profiler.ProfilerActivity.CPU 采集，并保留每个 Rank 的主 DB 或 trace_view.json。</translation>
    </message>
    <message>
      <source>This profiler does not record garbage collection; log it from gc.callbacks.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>该 Profiler 不记录垃圾回收；请通过 gc.callbacks 写入日志。</translation>
    </message>
    <message>
      <source>Record at profiler_level=Level1, and keep communication_analyzer.db or communication_matrix.json.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请以 profiler_level=Level1 采集，并保留 communication_analyzer.db 或 communication_matrix.json。</translation>
    </message>
    <message>
      <source>Only the training framework's own profiler records this.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>只有训练框架自带的 Profiler 会记录此项。</translation>
    </message>
    <message>
      <source>Record every rank with msprof --task-time=on, and export it with msprof --export=on --type=db.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 msprof --task-time=on 采集所有 Rank，并用 msprof --export=on --type=db 导出。</translation>
    </message>
    <message>
      <source>Record with msprof --ascendcl=on --runtime-api=on.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 msprof --ascendcl=on --runtime-api=on 采集。</translation>
    </message>
    <message>
      <source>Record with msprof --task-time=l1.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 msprof --task-time=l1 采集。</translation>
    </message>
    <message>
      <source>Record with msprof --task-time=l1, then run msprof --analyze=on on the result.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请使用 msprof --task-time=l1 采集，再对结果运行 msprof --analyze=on。</translation>
    </message>
    <message>
      <source>Add Kernel to msmonitor's --mspti-activity-kind.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请在 msmonitor 的 --mspti-activity-kind 中加入 Kernel。</translation>
    </message>
    <message>
      <source>Add Communication to msmonitor's --mspti-activity-kind, on every host.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请在每台 Host 上，向 msmonitor 的 --mspti-activity-kind 加入 Communication。</translation>
    </message>
    <message>
      <source>Add API to msmonitor's --mspti-activity-kind.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请在 msmonitor 的 --mspti-activity-kind 中加入 API。</translation>
    </message>
    <message>
      <source>A cluster summary does not hold this; open the rank folders as well.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>集群汇总结果不含此项；请同时打开各 Rank 的文件夹。</translation>
    </message>
    <message>
      <source>Record at profiler_level=Level1, and run msprof-analyze cluster with --mode all.</source>
      <extracomment>profiles/readers/ascend/hints.py</extracomment>
      <translation>请以 profiler_level=Level1 采集，并使用 --mode all 运行 msprof-analyze cluster。</translation>
    </message>
    <message>
      <source>{file} holds no device activity</source>
      <extracomment>profiles/readers/ascend/main_db.py</extracomment>
      <translation>{file} 中没有设备活动记录</translation>
    </message>
    <message>
      <source>{file} does not hold one msmonitor record per line</source>
      <extracomment>profiles/readers/ascend/msmonitor.py</extracomment>
      <translation>{file} 不是每行一条 msmonitor 记录的格式</translation>
    </message>
    <message>
      <source>{file}: {count:,} damaged events were skipped</source>
      <extracomment>profiles/readers/ascend/msmonitor.py</extracomment>
      <translation>{file}：已跳过 {count:,} 个损坏的事件</translation>
    </message>
    <message>
      <source>msmonitor lines</source>
      <extracomment>profiles/readers/ascend/msmonitor_reader.py</extracomment>
      <translation>msmonitor 行记录</translation>
    </message>
    <message>
      <source>MindSpore DB</source>
      <extracomment>profiles/readers/ascend/rank_files.py</extracomment>
      <translation>MindSpore DB</translation>
    </message>
    <message>
      <source>PyTorch DB</source>
      <extracomment>profiles/readers/ascend/rank_files.py</extracomment>
      <translation>PyTorch DB</translation>
    </message>
    <message>
      <source>msprof DB</source>
      <extracomment>profiles/readers/ascend/rank_files.py</extracomment>
      <translation>msprof DB</translation>
    </message>
    <message>
      <source>msmonitor DB</source>
      <extracomment>profiles/readers/ascend/rank_files.py</extracomment>
      <translation>msmonitor DB</translation>
    </message>
    <message>
      <source>profiler DB</source>
      <extracomment>profiles/readers/ascend/rank_files.py</extracomment>
      <translation>Profiler DB</translation>
    </message>
    <message>
      <source>summary DB</source>
      <extracomment>profiles/readers/ascend/rank_files.py</extracomment>
      <translation>汇总 DB</translation>
    </message>
    <message>
      <source>text export</source>
      <extracomment>profiles/readers/ascend/rank_files.py</extracomment>
      <translation>文本导出</translation>
    </message>
    <message>
      <source>rank folders (*_ascend_pt, *_ascend_ms, PROF_*), profiler databases, analysis.db, text exports</source>
      <extracomment>profiles/readers/ascend/rank_reader.py</extracomment>
      <translation>Rank 文件夹（*_ascend_pt、*_ascend_ms、PROF_*）、Profiler 数据库、analysis.db、文本导出文件</translation>
    </message>
    <message>
      <source>Rank {rank}: {path} holds no database, kernel_details.csv or trace_view.json</source>
      <extracomment>profiles/readers/ascend/rank_reader.py</extracomment>
      <translation>Rank {rank}：{path} 中没有数据库、kernel_details.csv 或 trace_view.json</translation>
    </message>
    <message>
      <source>Rank {rank}: {path} has not been parsed; run {tool} on it</source>
      <extracomment>profiles/readers/ascend/rank_reader.py</extracomment>
      <translation>Rank {rank}：{path} 尚未解析；请对它运行 {tool}</translation>
    </message>
    <message>
      <source>{file}: {column} holds a time of over a year</source>
      <extracomment>profiles/readers/ascend/text_files.py</extracomment>
      <translation>{file}：{column} 中有超过一年的时间值</translation>
    </message>
    <message>
      <source>a time of {operation} is not a number</source>
      <extracomment>profiles/readers/ascend/text_files.py</extracomment>
      <translation>{operation} 的某个时间值不是数字</translation>
    </message>
    <message>
      <source>Ascend timelines (trace_view.json, msprof_*.json)</source>
      <extracomment>profiles/readers/ascend/timeline_reader.py</extracomment>
      <translation>昇腾时间线（trace_view.json、msprof_*.json）</translation>
    </message>
    <message>
      <source>{file} is cut off; only the events before the cut were read</source>
      <extracomment>profiles/readers/chrome_trace/events.py</extracomment>
      <translation>{file} 被截断，仅读取了截断处之前的事件</translation>
    </message>
    <message>
      <source>{file} has an event of over 16 MB</source>
      <extracomment>profiles/readers/chrome_trace/events.py</extracomment>
      <translation>{file} 中有超过 16 MB 的事件</translation>
    </message>
    <message>
      <source>{file} holds no trace events</source>
      <extracomment>profiles/readers/chrome_trace/events.py</extracomment>
      <translation>{file} 中没有 Trace 事件</translation>
    </message>
    <message>
      <source>{file} has over {limit:,} damaged events</source>
      <extracomment>profiles/readers/chrome_trace/events.py</extracomment>
      <translation>{file} 中损坏的事件超过 {limit:,} 个</translation>
    </message>
    <message>
      <source>not a flight-recorder dump</source>
      <extracomment>profiles/readers/flight_recorder/dumps.py</extracomment>
      <translation>不是 Flight Recorder 转储文件</translation>
    </message>
    <message>
      <source>the file is empty</source>
      <extracomment>profiles/readers/flight_recorder/dumps.py</extracomment>
      <translation>文件为空</translation>
    </message>
    <message>
      <source>not an HCCL status file</source>
      <extracomment>profiles/readers/flight_recorder/status_files.py</extracomment>
      <translation>不是 HCCL 状态文件</translation>
    </message>
    <message>
      <source>HCCL status file</source>
      <extracomment>profiles/readers/flight_recorder/status_files.py</extracomment>
      <translation>HCCL 状态文件</translation>
    </message>
    <message>
      <source>{file} is over the 2 GB limit for text files; export the DB instead</source>
      <extracomment>profiles/readers/metadata.py</extracomment>
      <translation>{file} 超过文本文件 2 GB 的上限，请改为导出 DB</translation>
    </message>
    <message>
      <source>{file} does not have the profiler's layout: {reason}</source>
      <extracomment>profiles/readers/metadata.py</extracomment>
      <translation>{file} 不符合 Profiler 的文件结构：{reason}</translation>
    </message>
    <message>
      <source>{file}: {key} is damaged and was ignored</source>
      <extracomment>profiles/readers/metadata.py</extracomment>
      <translation>{file}：{key} 已损坏，已忽略</translation>
    </message>
    <message>
      <source>CUDA graphs were traced whole, so any communication and waiting inside them counts as compute; record with --cuda-graph-trace=node</source>
      <extracomment>profiles/readers/nsight/activity.py</extracomment>
      <translation>CUDA Graph 是整体采集的，其中的通信和等待都会计为计算；请使用 --cuda-graph-trace=node 采集</translation>
    </message>
    <message>
      <source>Record with nsys profile --trace=cuda,nvtx --cuda-graph-trace=node.</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>请使用 nsys profile --trace=cuda,nvtx --cuda-graph-trace=node 采集。</translation>
    </message>
    <message>
      <source>Record every rank with nsys profile --trace=cuda,nvtx, and export with --include-blobs=true.</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>请使用 nsys profile --trace=cuda,nvtx 采集所有 Rank，并使用 --include-blobs=true 导出。</translation>
    </message>
    <message>
      <source>Wrap each training step in an NVTX range: torch.cuda.nvtx.range(f"step {number}").</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>请用 NVTX 区间包住每个训练迭代：torch.cuda.nvtx.range(f"step {number}")。</translation>
    </message>
    <message>
      <source>Record with --trace=cuda,nvtx, inside torch.autograd.profiler.emit_nvtx().</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>请在 torch.autograd.profiler.emit_nvtx() 内，使用 --trace=cuda,nvtx 采集。</translation>
    </message>
    <message>
      <source>From gc.callbacks, push and pop an NVTX range named "Python GC".</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>请在 gc.callbacks 中压入和弹出名为“Python GC”的 NVTX 区间。</translation>
    </message>
    <message>
      <source>Shapes are not read from Nsight Systems; record with torch.profiler and record_shapes=True.</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>不会从 Nsight Systems 读取 Shape；请使用 torch.profiler 和 record_shapes=True 采集。</translation>
    </message>
    <message>
      <source>Memory is not read from Nsight Systems; record with torch.profiler and profile_memory=True.</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>不会从 Nsight Systems 读取内存数据；请使用 torch.profiler 和 profile_memory=True 采集。</translation>
    </message>
    <message>
      <source>Nsight Systems records no link matrix.</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>Nsight Systems 不记录链路矩阵。</translation>
    </message>
    <message>
      <source>Nsight Systems exports (.sqlite)</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>Nsight Systems 导出文件（.sqlite）</translation>
    </message>
    <message>
      <source>{file} is in Nsight Systems' own format. Export it, and open the result: {command}</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>{file} 是 Nsight Systems 的专有格式。请先导出，再打开导出结果：{command}</translation>
    </message>
    <message>
      <source>{file} holds no CUDA kernels; record with nsys profile --trace=cuda,nvtx</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>{file} 中没有 CUDA Kernel；请使用 nsys profile --trace=cuda,nvtx 采集</translation>
    </message>
    <message>
      <source>Nsight Systems export</source>
      <extracomment>profiles/readers/nsight/export_reader.py</extracomment>
      <translation>Nsight Systems 导出文件</translation>
    </message>
    <message>
      <source>The export does not say which communicator each NCCL kernel ran in, so each is matched across all ranks. That is wrong for tensor, pipeline or expert groups; export with --include-blobs=true</source>
      <extracomment>profiles/readers/nsight/nccl.py</extracomment>
      <translation>导出文件未说明各 NCCL Kernel 属于哪个通信域，因此均在全部 Rank 间匹配。这对张量、流水线或专家并行的通信域并不正确；请使用 --include-blobs=true 导出</translation>
    </message>
    <message>
      <source>The trace does not say which process group each operation ran in, so each is matched across all ranks. That is wrong for tensor, pipeline or expert groups; PyTorch 2.4 and later name NCCL's groups</source>
      <extracomment>profiles/readers/pytorch/collectives.py</extracomment>
      <translation>Trace 未记录各通信操作所属的进程组，因此按全部 Rank 进行匹配。这对张量、流水线或专家并行的通信域并不正确；PyTorch 2.4 及更高版本会记录 NCCL 通信域</translation>
    </message>
    <message>
      <source>The traces do not tell which process group {count:,} gloo operations of ranks {ranks} ran in. Record the same steps on every rank, with record_shapes=True</source>
      <extracomment>profiles/readers/pytorch/gloo/placing.py</extracomment>
      <translation>无法从 trace 判断 Rank {ranks} 的 {count:,} 次 gloo 通信属于哪个通信域。请使用 record_shapes=True，在所有 Rank 上采集相同的迭代</translation>
    </message>
    <message>
      <source>{file} is cut off before its first kernel</source>
      <extracomment>profiles/readers/pytorch/kineto.py</extracomment>
      <translation>{file} 在第一个 Kernel 之前就被截断</translation>
    </message>
    <message>
      <source>{file} has NCCL calls but no kernels; record with ProfilerActivity.CUDA to time communication</source>
      <extracomment>profiles/readers/pytorch/kineto.py</extracomment>
      <translation>{file} 中有 NCCL 调用但没有 Kernel；请使用 ProfilerActivity.CUDA 采集，以获得通信耗时</translation>
    </message>
    <message>
      <source>{file} records no rank; it is taken as rank {rank}, by its name or its place among the files</source>
      <extracomment>profiles/readers/pytorch/kineto.py</extracomment>
      <translation>{file} 未记录 Rank，已根据文件名或文件顺序视为 Rank {rank}</translation>
    </message>
    <message>
      <source>{file} merges several processes and does not give each event's rank; open the ranks' own traces</source>
      <extracomment>profiles/readers/pytorch/kineto.py</extracomment>
      <translation>{file} 合并了多个进程，但未标明每个事件的 Rank；请打开各 Rank 自己的 trace</translation>
    </message>
    <message>
      <source>Add ProfilerActivity.CUDA to torch.profiler's activities.</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>请在 torch.profiler 的 activities 中加入 ProfilerActivity.CUDA。</translation>
    </message>
    <message>
      <source>Record every rank with ProfilerActivity.CPU, ProfilerActivity.CUDA and record_shapes=True.</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>请使用 ProfilerActivity.CPU、ProfilerActivity.CUDA 和 record_shapes=True 采集所有 Rank。</translation>
    </message>
    <message>
      <source>Add ProfilerActivity.CPU to torch.profiler's activities.</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>请在 torch.profiler 的 activities 中加入 ProfilerActivity.CPU。</translation>
    </message>
    <message>
      <source>Record with with_stack=True and experimental_config=torch.profiler._ExperimentalConfig(record_python_gc_info=True).</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>请使用 with_stack=True 和 experimental_config=torch.profiler._ExperimentalConfig(record_python_gc_info=True) 采集。</translation>
    </message>
    <message>
      <source>Record with record_shapes=True.</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>请使用 record_shapes=True 采集。</translation>
    </message>
    <message>
      <source>PyTorch traces record no link matrix.</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>PyTorch trace 不记录链路矩阵。</translation>
    </message>
    <message>
      <source>Record every rank with ProfilerActivity.CPU and record_shapes=True.</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>请使用 ProfilerActivity.CPU 和 record_shapes=True 采集所有 Rank。</translation>
    </message>
    <message>
      <source>PyTorch traces (.json, .json.gz)</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>PyTorch trace 文件（.json、.json.gz）</translation>
    </message>
    <message>
      <source>PyTorch trace</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>PyTorch Trace</translation>
    </message>
    <message>
      <source>merged PyTorch trace</source>
      <extracomment>profiles/readers/pytorch/trace_reader.py</extracomment>
      <translation>合并的 PyTorch trace</translation>
    </message>
    <message>
      <source>Record the device's activity as well as the host's.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>除 Host 侧活动外，请同时采集设备侧活动。</translation>
    </message>
    <message>
      <source>Record the device's activity on every rank, over steps in which they communicate.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>请在所有 Rank 上采集设备侧活动，并覆盖有通信的迭代。</translation>
    </message>
    <message>
      <source>Mark each training step in the profiler.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>请在 Profiler 中标记每个训练迭代。</translation>
    </message>
    <message>
      <source>Record the host's activity as well as the device's.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>除设备侧活动外，请同时采集 Host 侧活动。</translation>
    </message>
    <message>
      <source>Have the profiler record Python's garbage collections.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>请让 Profiler 记录 Python 的垃圾回收。</translation>
    </message>
    <message>
      <source>Have the profiler record the operators' shapes.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>请让 Profiler 记录算子的 Shape。</translation>
    </message>
    <message>
      <source>Have the profiler record memory.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>请让 Profiler 记录内存。</translation>
    </message>
    <message>
      <source>This profiler records no link matrix.</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>该 Profiler 不记录链路矩阵。</translation>
    </message>
    <message>
      <source>Rank {rank}: {path} holds no usable device activity</source>
      <extracomment>profiles/readers/reader.py</extracomment>
      <translation>Rank {rank}：{path} 中没有可用的设备活动记录</translation>
    </message>
    <message>
      <source>{problem} ({count:,} in all)</source>
      <extracomment>profiles/repairs/editing.py</extracomment>
      <translation>{problem}（共 {count:,} 个）</translation>
    </message>
    <message>
      <source>Rank {ranks}: {problem}</source>
      <extracomment>profiles/repairs/editing.py</extracomment>
      <translation>Rank {ranks}：{problem}</translation>
    </message>
    <message>
      <source>steps had other numbers than on the other ranks, and were renumbered by the shared collectives</source>
      <extracomment>profiles/repairs/line_up.py</extracomment>
      <translation>迭代编号与其他 Rank 不一致，已按共同的集合通信重新编号</translation>
    </message>
    <message>
      <source>no steps are marked, so they were taken from the other ranks by the shared collectives</source>
      <extracomment>profiles/repairs/line_up.py</extracomment>
      <translation>没有迭代标记，已按共同的集合通信沿用其他 Rank 的迭代划分</translation>
    </message>
    <message>
      <source>recording began at another operation than on the other ranks, so collectives were paired by time</source>
      <extracomment>profiles/repairs/line_up.py</extracomment>
      <translation>开始采集时所处的通信操作与其他 Rank 不同，因此按时间配对集合通信</translation>
    </message>
    <message>
      <source>kernels that were recorded as outlasting the next of their stream were shortened</source>
      <extracomment>profiles/repairs/overlong.py</extracomment>
      <translation>记录的结束时间晚于同一 Stream 上后续 Kernel 的那些 Kernel 已被缩短</translation>
    </message>
    <message>
      <source>records are missing at the start, so these steps were left out on every rank: {steps}</source>
      <extracomment>profiles/repairs/ragged_steps.py</extracomment>
      <translation>开头的记录缺失，已在所有 Rank 上排除这些迭代：{steps}</translation>
    </message>
    <message>
      <source>records are missing at the end, so these steps were left out on every rank: {steps}</source>
      <extracomment>profiles/repairs/ragged_steps.py</extracomment>
      <translation>末尾的记录缺失，已在所有 Rank 上排除这些迭代：{steps}</translation>
    </message>
    <message>
      <source>the profiler started {delay} late and the other ranks waited, so step {step} was left out</source>
      <extracomment>profiles/repairs/ragged_steps.py</extracomment>
      <translation>Profiler 晚启动了 {delay}，其他 Rank 因此等待，已排除迭代 {step}</translation>
    </message>
    <message>
      <source>Step {step} was left out: it is {delay} longer than the others, as when a missing rank starts late</source>
      <extracomment>profiles/repairs/ragged_steps.py</extracomment>
      <translation>已排除迭代 {step}：它比其他迭代长 {delay}，可能是某个缺失的 Rank 启动较晚</translation>
    </message>
    <message>
      <source>recording started later or stopped sooner, so only {kept} of the capture's {whole} is used</source>
      <extracomment>profiles/repairs/shared_time.py</extracomment>
      <translation>采集开始较晚或结束较早，因此只使用了 {whole} 采集数据中的 {kept}</translation>
    </message>
    <message>
      <source>kernels with a timestamp of zero were put in the gaps that they left, at their usual duration</source>
      <extracomment>profiles/repairs/untimed.py</extracomment>
      <translation>时间戳为零的 Kernel 已按其通常耗时放回它们留下的空隙</translation>
    </message>
    <message>
      <source>device records with a timestamp of zero were left out</source>
      <extracomment>profiles/repairs/untimed.py</extracomment>
      <translation>时间戳为零的设备记录已排除</translation>
    </message>
    <message>
      <source>{count:,} kernels such as {name} repeat the time of a collective, and are not counted as computing</source>
      <extracomment>profiles/repairs/waiting_kernels.py</extracomment>
      <translation>{name} 等 {count:,} 个 Kernel 与集合通信的时间重复，不计为计算</translation>
    </message>
    <message>
      <source>{count:,} kernels of {families} wait for other ranks, and are counted as communication</source>
      <extracomment>profiles/repairs/waiting_kernels.py</extracomment>
      <translation>{families} 的 {count:,} 个 Kernel 会等待其他 Rank，已计为通信</translation>
    </message>
    <message>
      <source>another version of Rankscope wrote it</source>
      <extracomment>profiles/stated_peaks.py</extracomment>
      <translation>它由其他版本的 Rankscope 写入</translation>
    </message>
    <message>
      <source>Operations are not matched yet: each rank is on its own clock, and waiting is not told apart.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation>通信操作尚未匹配：各 Rank 使用各自的时钟，且未区分等待时间。</translation>
    </message>
    <message>
      <source>Clocks aligned by shifting ranks {ranks}, by up to {shift}.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation>已对齐时钟：平移了 Rank {ranks}，最多 {shift}。</translation>
    </message>
    <message>
      <source>Clocks aligned by shifting rank {ranks} by {shift}.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation>已对齐时钟：将 Rank {ranks} 平移了 {shift}。</translation>
    </message>
    <message>
      <source>The clocks of ranks {ranks} could not be aligned with rank {first}'s: no operation links them.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation>Rank {ranks} 的时钟无法与 Rank {first} 对齐：它们之间没有通信操作关联。</translation>
    </message>
    <message>
      <source>The clock of rank {ranks} could not be aligned with rank {first}'s: no operation links them.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation>Rank {ranks} 的时钟无法与 Rank {first} 对齐：两者之间没有通信操作关联。</translation>
    </message>
    <message>
      <source>The clocks could not be checked, because the ranks' operations do not pair up.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation>各 Rank 的通信操作无法配对，因此无法检查时钟。</translation>
    </message>
    <message>
      <source>The ranks' clocks agree; none was shifted.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation>各 Rank 的时钟一致，未作平移。</translation>
    </message>
    <message>
      <source>The device runs a kernel.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>设备正在执行 Kernel。</translation>
    </message>
    <message>
      <source>The device copies memory, and does nothing else.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>设备仅在拷贝内存。</translation>
    </message>
    <message>
      <source>A transfer runs with every member present, and no kernel hides it.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>所有成员到齐后的传输，且未被 Kernel 掩盖。</translation>
    </message>
    <message>
      <source>The device waits for a rank that arrives later.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>设备在等待更晚到达的 Rank。</translation>
    </message>
    <message>
      <source>The device waits for another pipeline stage, as it would even with no slow rank.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>设备在等待其他流水线阶段，即使没有慢卡也是如此。</translation>
    </message>
    <message>
      <source>The device idles while the host fetches a batch.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>Host 读取一批数据时，设备空闲。</translation>
    </message>
    <message>
      <source>The device idles while Python collects garbage.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>Python 垃圾回收时，设备空闲。</translation>
    </message>
    <message>
      <source>The device idles for any other reason, mostly for want of launched work.</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>设备因其他原因空闲，多为下发不及时。</translation>
    </message>
    <message>
      <source>{share}, {time} a step</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>{share}，每个迭代 {time}</translation>
    </message>
    <message>
      <source>{title}: {value}</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>{title}：{value}</translation>
    </message>
    <message>
      <source>Baseline</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>基线</translation>
    </message>
    <message>
      <source>Now</source>
      <extracomment>reports/budget_bars.py</extracomment>
      <translation>当前</translation>
    </message>
    <message>
      <source>Indicators</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>指标</translation>
    </message>
    <message>
      <source>Neither profile recorded memory. The profiler does so with profile_memory=True.</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>两份性能数据都没有内存记录。采集时请设置 profile_memory=True。</translation>
    </message>
    <message>
      <source>This needs kernels or step times in both profiles.</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>需要两份性能数据都含 Kernel 或迭代耗时。</translation>
    </message>
    <message>
      <source>This needs kernels in both profiles.</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>需要两份性能数据都含 Kernel。</translation>
    </message>
    <message>
      <source>This needs communication operations in both profiles.</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>需要两份性能数据都含通信算子。</translation>
    </message>
    <message>
      <source>Framework's pool</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>框架内存池</translation>
    </message>
    <message>
      <source>Change (%)</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>变化 (%)</translation>
    </message>
    <message>
      <source>Status</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>状态</translation>
    </message>
    <message>
      <source>Ranks</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>Rank</translation>
    </message>
    <message>
      <source>Cause</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>原因</translation>
    </message>
    <message>
      <source>Cost before</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>此前损耗</translation>
    </message>
    <message>
      <source>Cost now</source>
      <extracomment>reports/comparison_tables.py</extracomment>
      <translation>当前损耗</translation>
    </message>
    <message>
      <source>{file} is part of the input, which is never written to; choose another place</source>
      <extracomment>reports/destination.py</extracomment>
      <translation>{file} 属于输入数据，不会被写入；请选择其他位置</translation>
    </message>
    <message>
      <source>directly</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>直接</translation>
    </message>
    <message>
      <source>passed on by that rank</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>经该 Rank 传递</translation>
    </message>
    <message>
      <source>Waiting caused per step (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>每迭代因此等待 (ms)</translation>
    </message>
    <message>
      <source>Mostly waited for rank</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>主要等待的 Rank</translation>
    </message>
    <message>
      <source>Delay reached it</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>延迟传递方式</translation>
    </message>
    <message>
      <source>Operator</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>算子</translation>
    </message>
    <message>
      <source>Per step (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>每迭代 (ms)</translation>
    </message>
    <message>
      <source>Peers (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>同类 Rank (ms)</translation>
    </message>
    <message>
      <source>Difference (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>差值 (ms)</translation>
    </message>
    <message>
      <source>Ratio</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>比值</translation>
    </message>
    <message>
      <source>Calls per step</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>每迭代调用次数</translation>
    </message>
    <message>
      <source>Peers' calls</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>同类调用次数</translation>
    </message>
    <message>
      <source>Step</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>迭代</translation>
    </message>
    <message>
      <source>Idle (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>空闲 (ms)</translation>
    </message>
    <message>
      <source>Host call behind it</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>对应的 Host 调用</translation>
    </message>
    <message>
      <source>none recorded</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>无记录</translation>
    </message>
    <message>
      <source>Followed by</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation>后续算子</translation>
    </message>
    <message>
      <source>Unknown rank</source>
      <extracomment>reports/hang_diagram.py</extracomment>
      <translation>未知 Rank</translation>
    </message>
    <message>
      <source>{kind} (not certain)</source>
      <extracomment>reports/hang_diagram.py</extracomment>
      <translation>{kind}（不确定）</translation>
    </message>
    <message>
      <source>{count:,} groups</source>
      <extracomment>reports/hang_diagram.py</extracomment>
      <translation>{count:,} 个通信域</translation>
    </message>
    <message>
      <source>waiting in {calls}</source>
      <extracomment>reports/hang_diagram.py</extracomment>
      <translation>在 {calls} 中等待</translation>
    </message>
    <message>
      <source>{who}: in {operation}, which everybody has entered.</source>
      <extracomment>reports/hang_diagram.py</extracomment>
      <translation>{who}：处于 {operation}，所有成员都已进入。</translation>
    </message>
    <message>
      <source>{who}: the stack, innermost call first</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>{who}：调用栈，最内层在前</translation>
    </message>
    <message>
      <source>The first {shown} of {count:,} rows.</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>共 {count:,} 行，显示前 {shown} 行。</translation>
    </message>
    <message>
      <source>Hang report</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>卡死报告</translation>
    </message>
    <message>
      <source>Verdict</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>结论</translation>
    </message>
    <message>
      <source>Next step</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>处理建议</translation>
    </message>
    <message>
      <source>Who Waits for Whom</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>等待关系</translation>
    </message>
    <message>
      <source>An arrow points at the ranks that are waited for. Red boxes are to blame.</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>箭头指向被等待的 Rank。红框是问题所在。</translation>
    </message>
    <message>
      <source>Last Operations</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>最后的操作</translation>
    </message>
    <message>
      <source>Base Info</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>基本信息</translation>
    </message>
    <message>
      <source>Made by Rankscope {version}</source>
      <extracomment>reports/hang_report.py</extracomment>
      <translation>由 Rankscope {version} 生成</translation>
    </message>
    <message>
      <source>Waiting</source>
      <extracomment>reports/hang_tables.py</extracomment>
      <translation>等待</translation>
    </message>
    <message>
      <source>Not waiting</source>
      <extracomment>reports/hang_tables.py</extracomment>
      <translation>未在等待</translation>
    </message>
    <message>
      <source>No record</source>
      <extracomment>reports/hang_tables.py</extracomment>
      <translation>无记录</translation>
    </message>
    <message>
      <source>Is in</source>
      <extracomment>reports/hang_tables.py</extracomment>
      <translation>当前操作</translation>
    </message>
    <message>
      <source>{count} before</source>
      <extracomment>reports/hang_tables.py</extracomment>
      <translation>往前第 {count} 个</translation>
    </message>
    <message>
      <source>Issued next</source>
      <extracomment>reports/hang_tables.py</extracomment>
      <translation>随后下发</translation>
    </message>
    <message>
      <source>Host</source>
      <extracomment>reports/hang_tables.py</extracomment>
      <translation>主机</translation>
    </message>
    <message>
      <source>Next step: {advice}</source>
      <extracomment>reports/hang_text.py</extracomment>
      <translation>处理建议：{advice}</translation>
    </message>
    <message>
      <source>Who waits, from the nearest to the culprit to the furthest:</source>
      <extracomment>reports/hang_text.py</extracomment>
      <translation>等待者，按与问题 Rank 的距离由近到远：</translation>
    </message>
    <message>
      <source>Note: </source>
      <extracomment>reports/hang_text.py</extracomment>
      <translation>注：</translation>
    </message>
    <message>
      <source>No verdict: only the votes were counted.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>暂无结论：仅统计了投票。</translation>
    </message>
    <message>
      <source>Performance report</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>性能报告</translation>
    </message>
    <message>
      <source>What to Fix</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>优化项</translation>
    </message>
    <message>
      <source>Simulated data</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>模拟数据</translation>
    </message>
    <message>
      <source>Details</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>详情</translation>
    </message>
    <message>
      <source>Layout</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>布局</translation>
    </message>
    <message>
      <source>▲ Culprit</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>▲ 根因</translation>
    </message>
    <message>
      <source>Of {count:,} findings, the {listed} costliest are listed and {detailed} are shown in detail.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>共 {count:,} 个问题，列出损耗最大的 {listed} 个，其中 {detailed} 个给出详情。</translation>
    </message>
    <message>
      <source>Findings are reported from {share} of step time.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>损耗达到迭代耗时 {share} 的问题才会报告。</translation>
    </message>
    <message>
      <source>Writing the report</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>正在生成报告</translation>
    </message>
    <message>
      <source>Nobody is seen waiting: this needs each rank's communication operations.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>未观察到等待：此分析需要每个 Rank 的通信操作。</translation>
    </message>
    <message>
      <source>Who Waited for Whom</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>谁在等谁</translation>
    </message>
    <message>
      <source>Operators of Rank {rank} Against Its Peers</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>Rank {rank} 与同类 Rank 的算子对比</translation>
    </message>
    <message>
      <source>This needs the kernels of the rank and of a peer.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>需要该 Rank 及一个同类 Rank 的 Kernel。</translation>
    </message>
    <message>
      <source>Longest Idle Gaps of Rank {rank}</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>Rank {rank} 的最长空闲间隙</translation>
    </message>
    <message>
      <source>This needs the rank's kernels.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>需要该 Rank 的 Kernel。</translation>
    </message>
    <message>
      <source>Step Time Now and Once Fixed</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>修复前后的迭代耗时</translation>
    </message>
    <message>
      <source>The data is not enough to say what fixing this would regain.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>数据不足，无法估计修复此问题的收益。</translation>
    </message>
    <message>
      <source>A step takes {now} now, and would take {fixed} with this finding fixed.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>当前每迭代耗时 {now}，修复此问题后预计为 {fixed}。</translation>
    </message>
    <message>
      <source>Once fixed</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>修复后</translation>
    </message>
    <message>
      <source>Step time (ms)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>迭代耗时 (ms)</translation>
    </message>
    <message>
      <source>Each bar is the mean of several steps.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>每个柱形是多个迭代的平均值。</translation>
    </message>
    <message>
      <source>Unnamed host</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>未命名主机</translation>
    </message>
    <message>
      <source>{shown} of {count:,} hosts are shown.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>共 {count:,} 台主机，显示 {shown} 台。</translation>
    </message>
    <message>
      <source>Computation/Communication Overview</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>计算/通信概览</translation>
    </message>
    <message>
      <source>There are no step times.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>没有迭代耗时数据。</translation>
    </message>
    <message>
      <source>Time per step (ms)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>每迭代耗时 (ms)</translation>
    </message>
    <message>
      <source>{shown} of {count:,} ranks: the culprits, then those with the most computing and free time.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>共 {count:,} 个 Rank，显示 {shown} 个：先列根因 Rank，再列计算与空闲时间最长的 Rank。</translation>
    </message>
    <message>
      <source>Votes</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>投票</translation>
    </message>
    <message>
      <source>Share of votes (%)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>得票占比 (%)</translation>
    </message>
    <message>
      <source>Finding</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>问题</translation>
    </message>
    <message>
      <source>A vote can blame a rank that only passes a delay on.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation>投票可能把只是传递延迟的 Rank 误判为慢卡。</translation>
    </message>
    <message>
      <source>Where the Step Goes</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>迭代耗时构成</translation>
    </message>
    <message>
      <source>Other Layouts</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>其他布局</translation>
    </message>
    <message>
      <source>Fastest</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>最快的布局</translation>
    </message>
    <message>
      <source>Compared with {name}</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>与 {name} 对比</translation>
    </message>
    <message>
      <source>Neither profile has any findings.</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>两份性能数据均未发现问题。</translation>
    </message>
    <message>
      <source>Top Operators</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>耗时最多的算子</translation>
    </message>
    <message>
      <source>Kernels were not read.</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>未读取 Kernel。</translation>
    </message>
    <message>
      <source>This profile has no kernels.</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>这份性能数据没有 Kernel。</translation>
    </message>
    <message>
      <source>Launched by</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>下发算子</translation>
    </message>
    <message>
      <source>Std. dev. (µs)</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>标准差 (µs)</translation>
    </message>
    <message>
      <source>Summed over all ranks and steps.</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>按所有 Rank 和迭代求和。</translation>
    </message>
    <message>
      <source>Memory was not read.</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>未读取内存记录。</translation>
    </message>
    <message>
      <source>What Holds the Peak on Rank {rank}</source>
      <extracomment>reports/html_sections.py</extracomment>
      <translation>Rank {rank} 峰值时的内存占用</translation>
    </message>
    <message>
      <source>Framework's pool ({name})</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>框架内存池（{name}）</translation>
    </message>
    <message>
      <source>Other pool ({name})</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>其他内存池（{name}）</translation>
    </message>
    <message>
      <source>All pools ({name})</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>全部内存池（{name}）</translation>
    </message>
    <message>
      <source>Whole process ({name})</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>整个进程（{name}）</translation>
    </message>
    <message>
      <source>Whole card ({name})</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>整卡（{name}）</translation>
    </message>
    <message>
      <source>Library ({name})</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>库（{name}）</translation>
    </message>
    <message>
      <source>Host memory ({name})</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>Host 内存（{name}）</translation>
    </message>
    <message>
      <source>PP stage</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>PP 阶段</translation>
    </message>
    <message>
      <source>Allocated (MiB)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>已分配 (MiB)</translation>
    </message>
    <message>
      <source>Reserved (MiB)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>已预留 (MiB)</translation>
    </message>
    <message>
      <source>Unused (%)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>未使用 (%)</translation>
    </message>
    <message>
      <source>Growth (MiB/step)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>增长 (MiB/迭代)</translation>
    </message>
    <message>
      <source>Fullest rank</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>占用最多的 Rank</translation>
    </message>
    <message>
      <source>Component</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>组件</translation>
    </message>
    <message>
      <source>(outside any operator)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>（不在任何算子内）</translation>
    </message>
    <message>
      <source>(allocated before the capture)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>（采集前已分配）</translation>
    </message>
    <message>
      <source>Allocated by</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>分配者</translation>
    </message>
    <message>
      <source>Called from</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>调用位置</translation>
    </message>
    <message>
      <source>Size (MiB)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>大小 (MiB)</translation>
    </message>
    <message>
      <source>Share (%)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>占比 (%)</translation>
    </message>
    <message>
      <source>Block (MiB)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>内存块 (MiB)</translation>
    </message>
    <message>
      <source>From (ms)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>分配于 (ms)</translation>
    </message>
    <message>
      <source>Held (ms)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>持有 (ms)</translation>
    </message>
    <message>
      <source>Left at its end (MiB)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>结束时仍占用 (MiB)</translation>
    </message>
    <message>
      <source>Change (MiB)</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>变化 (MiB)</translation>
    </message>
    <message>
      <source>{operator} in {caller}</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>{caller} 中的 {operator}</translation>
    </message>
    <message>
      <source>At its peak, {time:,.1f} ms in, rank {rank} has {size} allocated.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>Rank {rank} 在 {time:,.1f} ms 处达到峰值，已分配 {size}。</translation>
    </message>
    <message>
      <source>At {time:,.1f} ms, rank {rank} has {size} allocated.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>在 {time:,.1f} ms 处，Rank {rank} 已分配 {size}。</translation>
    </message>
    <message>
      <source>Its files do not say which operators allocated it.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>其文件未记录由哪些算子分配。</translation>
    </message>
    <message>
      <source>{size} is from before the capture, typically weights and the optimizer's state.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>有 {size} 在采集前已分配，通常是权重和优化器状态。</translation>
    </message>
    <message>
      <source>The operator that holds the most is {operator}, with {size}.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>占用最多的算子是 {operator}，共 {size}。</translation>
    </message>
    <message>
      <source>Growth needs two steps or more, and a leak three.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>计算增长至少需要两个迭代，判断泄漏需要三个。</translation>
    </message>
    <message>
      <source>Each step leaves {size} more allocated than the one before: a leak.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>每个迭代结束时都比上一个多占用 {size}：存在泄漏。</translation>
    </message>
    <message>
      <source>A step typically leaves {size} more allocated, too little or too unevenly to call it a leak.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>每个迭代结束时通常多占用 {size}，但增量太小或不均匀，不能断定为泄漏。</translation>
    </message>
    <message>
      <source>The second step leaves {size} more allocated than the first. Telling a leak takes three steps.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>第二个迭代结束时比第一个多占用 {size}。判断泄漏需要三个迭代。</translation>
    </message>
    <message>
      <source>What is allocated at a step's end does not grow.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>迭代结束时的已分配内存没有增长。</translation>
    </message>
    <message>
      <source>These blocks were allocated before the last step and never freed.</source>
      <extracomment>reports/memory_tables.py</extracomment>
      <translation>以下内存块在最后一个迭代之前分配，且从未释放。</translation>
    </message>
    <message>
      <source>Input shapes</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>输入 Shape</translation>
    </message>
    <message>
      <source>Core</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>核类型</translation>
    </message>
    <message>
      <source>Calls</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>调用次数</translation>
    </message>
    <message>
      <source>Total (ms)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>总耗时 (ms)</translation>
    </message>
    <message>
      <source>Mean (µs)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>平均 (µs)</translation>
    </message>
    <message>
      <source>Critical path (ms)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>关键路径 (ms)</translation>
    </message>
    <message>
      <source>Critical path (µs)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>关键路径 (µs)</translation>
    </message>
    <message>
      <source>Start (ms)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>开始 (ms)</translation>
    </message>
    <message>
      <source>Duration (µs)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>耗时 (µs)</translation>
    </message>
    <message>
      <source>Kernel</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>Kernel</translation>
    </message>
    <message>
      <source>Lost per step (ms)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>每迭代损耗 (ms)</translation>
    </message>
    <message>
      <source>Baseline (ms)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>基线 (ms)</translation>
    </message>
    <message>
      <source>Time (×)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>耗时 (×)</translation>
    </message>
    <message>
      <source>Work (×)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>工作量 (×)</translation>
    </message>
    <message>
      <source>Calls before</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>基线调用次数</translation>
    </message>
    <message>
      <source>The average rank's kernels take {own} a step, against {reference} in the baseline.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>各 Rank 的 Kernel 平均每个迭代耗时 {own}，基线为 {reference}。</translation>
    </message>
    <message>
      <source>Rank {rank}'s kernels take {own} a step, against {reference} on other stages (ranks {peers}).</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>Rank {rank} 的 Kernel 每个迭代耗时 {own}，其他流水线阶段（Rank {peers}）为 {reference}。</translation>
    </message>
    <message>
      <source>Rank {rank}'s kernels take {own} a step, against {reference} on its peers (ranks {peers}).</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>Rank {rank} 的 Kernel 每个迭代耗时 {own}，同类 Rank（{peers}）为 {reference}。</translation>
    </message>
    <message>
      <source>No operator stands out.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>没有明显异常的算子。</translation>
    </message>
    <message>
      <source>Every operator is slower by about the same factor, so no single one is at fault.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>所有算子变慢的倍数相近，问题不在某一个算子。</translation>
    </message>
    <message>
      <source>{operator} saves most: {time}.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>{operator} 节省最多：{time}。</translation>
    </message>
    <message>
      <source>{operator} loses most: {time}.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>{operator} 损耗最大：{time}。</translation>
    </message>
    <message>
      <source>% of peak</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>占峰值 (%)</translation>
    </message>
    <message>
      <source>FLOP/byte</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>FLOP/字节</translation>
    </message>
    <message>
      <source>at least {share}</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>至少 {share}</translation>
    </message>
    <message>
      <source>Matrix multiplication</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>矩阵乘</translation>
    </message>
    <message>
      <source>Attention</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>注意力</translation>
    </message>
    <message>
      <source>{rate}, {share} of peak</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>{rate}，为峰值的 {share}</translation>
    </message>
    <message>
      <source>This device</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>此设备</translation>
    </message>
    <message>
      <source>{device} has no known peak, so there is no MFU until you set one.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>{device} 的峰值未知，设置峰值后才能给出 MFU。</translation>
    </message>
    <message>
      <source>{device} peaks at {rate} with 16-bit numbers ({source}).</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>{device} 的 16 位峰值算力为 {rate}（{source}）。</translation>
    </message>
    <message>
      <source>Its memory bandwidth is not known.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>其内存带宽未知。</translation>
    </message>
    <message>
      <source>Its memory moves {rate:g} TB/s ({source}).</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>其内存带宽为 {rate:g} TB/s（{source}）。</translation>
    </message>
    <message>
      <source>In each layer, the busiest rank's experts get {share} more than the mean.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>每一层中，最忙的 Rank 上专家的负载比平均值高 {share}。</translation>
    </message>
    <message>
      <source>An even load would regain {share} of step time.</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>负载均衡后可节省 {share} 的迭代耗时。</translation>
    </message>
    <message>
      <source>Load (× mean)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>负载 (× 平均)</translation>
    </message>
    <message>
      <source>Highest (× mean)</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>最高 (× 平均)</translation>
    </message>
    <message>
      <source>Tokens per pass</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>每次 Token 数</translation>
    </message>
    <message>
      <source>MB per pass</source>
      <extracomment>reports/operator_tables.py</extracomment>
      <translation>每次数据量 (MB)</translation>
    </message>
    <message>
      <source>Writing the trace</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>正在写入 Trace</translation>
    </message>
    <message>
      <source>Choose at least one rank for the trace</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>请至少为 Trace 选择一个 Rank</translation>
    </message>
    <message>
      <source>Ranks {absent} are not in this profile, which has ranks {ranks}</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>此性能数据中没有 Rank {absent}，现有 Rank 为 {ranks}</translation>
    </message>
    <message>
      <source>Ranks {ranks} have no communication operations and no kernels to put in a trace</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>Rank {ranks} 没有可写入 Trace 的通信操作或 Kernel</translation>
    </message>
    <message>
      <source>These ranks have {count:,} kernels and operations, and a trace holds {most:,}; choose fewer ranks</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>这些 Rank 共有 {count:,} 个 Kernel 和通信操作，而一个 Trace 最多容纳 {most:,} 个；请少选一些 Rank</translation>
    </message>
    <message>
      <source>Step {step}</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>迭代 {step}</translation>
    </message>
    <message>
      <source>Steps (host)</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>迭代（Host）</translation>
    </message>
    <message>
      <source>Compute</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>计算</translation>
    </message>
    <message>
      <source>Host pauses</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>Host 停顿</translation>
    </message>
    <message>
      <source>Core frequency</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>核心频率</translation>
    </message>
    <message>
      <source>Rank {rank}</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation>Rank {rank}</translation>
    </message>
    <message>
      <source>microbatches: {count}</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>微批数：{count}</translation>
    </message>
    <message>
      <source>sequences in each: {count}</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>微批大小：{count}</translation>
    </message>
    <message>
      <source>layers: {layers}</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>层数：{layers}</translation>
    </message>
    <message>
      <source>recomputation: {kind}</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>重计算：{kind}</translation>
    </message>
    <message>
      <source>A step is predicted to take {step} ({low} to {high}).</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>预计每次迭代耗时 {step}（{low} 至 {high}）。</translation>
    </message>
    <message>
      <source>That is {share} less than the recorded {step}.</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>比采集到的 {step} 少 {share}。</translation>
    </message>
    <message>
      <source>That is {share} more than the recorded {step}.</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>比采集到的 {step} 多 {share}。</translation>
    </message>
    <message>
      <source>It does not fit: a card needs {size:,.1f} GiB.</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>内存放不下：单卡需要 {size:,.1f} GiB。</translation>
    </message>
    <message>
      <source>The fullest card needs {size:,.1f} GiB.</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>占用最多的卡需要 {size:,.1f} GiB。</translation>
    </message>
    <message>
      <source>Of the step: {compute} computing, {communication} communication, {bubble} bubble, {update} update.</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>迭代中：计算 {compute}，通信 {communication}，气泡 {bubble}，参数更新 {update}。</translation>
    </message>
    <message>
      <source>Layouts for {cards} cards: {valid:,}. Whether they fit in memory is not known.</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>{cards} 卡的布局：{valid:,} 种。内存是否放得下未知。</translation>
    </message>
    <message>
      <source>Layouts for {cards} cards: {valid:,} are valid, and {fitting:,} of them fit in memory.</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>{cards} 卡的布局：{valid:,} 种有效，其中 {fitting:,} 种内存放得下。</translation>
    </message>
    <message>
      <source>Weights (GiB)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>权重（GiB）</translation>
    </message>
    <message>
      <source>Gradients (GiB)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>梯度（GiB）</translation>
    </message>
    <message>
      <source>Optimizer (GiB)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>优化器（GiB）</translation>
    </message>
    <message>
      <source>Activations (GiB)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>激活值（GiB）</translation>
    </message>
    <message>
      <source>Total (GiB)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>合计（GiB）</translation>
    </message>
    <message>
      <source>recorded</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>采集时</translation>
    </message>
    <message>
      <source>Step (ms)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>迭代（ms）</translation>
    </message>
    <message>
      <source>Memory (GiB)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>内存（GiB）</translation>
    </message>
    <message>
      <source>Microbatches</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>微批数</translation>
    </message>
    <message>
      <source>Schedule</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>调度</translation>
    </message>
    <message>
      <source>Layers</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>层数</translation>
    </message>
    <message>
      <source>Recompute</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>重计算</translation>
    </message>
    <message>
      <source>Bubble (%)</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>气泡（%）</translation>
    </message>
    <message>
      <source>Measured</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>实测</translation>
    </message>
    <message>
      <source>Assumed</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>假设</translation>
    </message>
    <message>
      <source>Flags</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>启动参数</translation>
    </message>
    <message>
      <source>Not predicted</source>
      <extracomment>reports/predictions.py</extracomment>
      <translation>未预测</translation>
    </message>
    <message>
      <source>{loaded} of {all}</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>{loaded} / {all}</translation>
    </message>
    <message>
      <source>Hosts</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>主机数</translation>
    </message>
    <message>
      <source>Steps</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>迭代</translation>
    </message>
    <message>
      <source>Communication operations</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>通信操作数</translation>
    </message>
    <message>
      <source>Kernels</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>Kernel 数</translation>
    </message>
    <message>
      <source>Chip</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>芯片</translation>
    </message>
    <message>
      <source>Source</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>数据来源</translation>
    </message>
    <message>
      <source>Layout (recorded)</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>布局（已记录）</translation>
    </message>
    <message>
      <source>Layout (inferred)</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>布局（推断）</translation>
    </message>
    <message>
      <source>1 (step {steps})</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>1（迭代 {steps}）</translation>
    </message>
    <message>
      <source>{count:,} (steps {steps})</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>{count:,}（迭代 {steps}）</translation>
    </message>
    <message>
      <source>No votes: the test needs a collective with at least four loaded members.</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>没有投票：此检验需要至少已加载四个成员的集合通信。</translation>
    </message>
    <message>
      <source>{flagged:,} of {tested:,} collectives flagged a late rank.</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>{tested:,} 次集合通信中，有 {flagged:,} 次标记出晚到的 Rank。</translation>
    </message>
    <message>
      <source>{count:,} more were skipped because a member lacks them.</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>另有 {count:,} 次因某个成员缺少记录而跳过。</translation>
    </message>
    <message>
      <source>(simulated data)</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>（模拟数据）</translation>
    </message>
    <message>
      <source>rank {rank}, votes: {count:,}</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>Rank {rank}，票数：{count:,}</translation>
    </message>
    <message>
      <source>Warning: {text}</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>警告：{text}</translation>
    </message>
    <message>
      <source>Largest gain first: {fixes}.</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>按收益从高到低：{fixes}。</translation>
    </message>
    <message>
      <source>Mean per step, in ms:</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>每迭代平均值（ms）：</translation>
    </message>
    <message>
      <source>Mean per step, in ms, of the {count} ranks with the most computing and free time:</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>计算与空闲时间最长的 {count} 个 Rank 的每迭代平均值（ms）：</translation>
    </message>
    <message>
      <source>rank</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>Rank</translation>
    </message>
    <message>
      <source>computing</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>计算</translation>
    </message>
    <message>
      <source>communication</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>通信</translation>
    </message>
    <message>
      <source>overlapped</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>已掩盖</translation>
    </message>
    <message>
      <source>free</source>
      <extracomment>reports/summary.py</extracomment>
      <translation>空闲</translation>
    </message>
    <message>
      <source>{file} cannot be written: {reason}</source>
      <extracomment>reports/vote_db.py</extracomment>
      <translation>无法写入 {file}：{reason}</translation>
    </message>
    <message>
      <source>is not a file of scheduler events</source>
      <extracomment>scheduling/event_file.py</extracomment>
      <translation>不是调度器事件文件</translation>
    </message>
    <message>
      <source>holds something other than events, and is not replaced</source>
      <extracomment>scheduling/event_file.py</extracomment>
      <translation>内容不是事件，不会被覆盖</translation>
    </message>
    <message>
      <source>process {pid} is writing its events there</source>
      <extracomment>scheduling/event_file.py</extracomment>
      <translation>进程 {pid} 正在向该文件写入事件</translation>
    </message>
    <message>
      <source>An executor needs at least one worker</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>执行器至少需要一个 Worker</translation>
    </message>
    <message>
      <source>The process of worker {rank} died</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>Worker {rank} 的进程意外退出</translation>
    </message>
    <message>
      <source>Dask is not installed; install rankscope[dask] to use a cluster</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>未安装 Dask；如需使用集群，请安装 rankscope[dask]</translation>
    </message>
    <message>
      <source>The address of the Dask scheduler is empty</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>Dask 调度器地址为空</translation>
    </message>
    <message>
      <source>Cannot reach the Dask scheduler at {address}: {cause}</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>无法连接位于 {address} 的 Dask 调度器：{cause}</translation>
    </message>
    <message>
      <source>The Dask cluster at {address} has no workers</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>位于 {address} 的 Dask 集群没有 Worker</translation>
    </message>
    <message>
      <source>The Dask worker at {address} cannot load the task ({cause}); install the same code there</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>位于 {address} 的 Dask Worker 无法加载任务（{cause}），请在该处安装相同的代码</translation>
    </message>
    <message>
      <source>The Dask cluster at {address} lost its scheduler, or the workers for this task</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation>{address} 处的 Dask 集群失去了调度器，或失去了执行此任务的工作进程</translation>
    </message>
    <message>
      <source>A worker process died, perhaps for lack of memory</source>
      <extracomment>scheduling/forked.py</extracomment>
      <translation>某个工作进程意外退出，可能是内存不足</translation>
    </message>
    <message>
      <source>needs {wanted}, {idle} idle</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>需要 {wanted} 个，空闲 {idle} 个</translation>
    </message>
    <message>
      <source>behind {holder}</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>排在 {holder} 之后</translation>
    </message>
    <message>
      <source>{count:,} held to form a batch</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>{count:,} 个等待组批</translation>
    </message>
    <message>
      <source>{count:,} wait for a caller</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>{count:,} 个等待调用线程</translation>
    </message>
    <message>
      <source>Card {card}, slot {slot}</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>卡 {card}，槽位 {slot}</translation>
    </message>
    <message>
      <source>Idle</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>空闲</translation>
    </message>
    <message>
      <source>Held by {holder} for {time}
Its lease: slots {slots}</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>已被 {holder} 占用 {time}
其租用的槽位：{slots}</translation>
    </message>
    <message>
      <source>Worker {worker}, {time}</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>Worker {worker}，{time}</translation>
    </message>
    <message>
      <source>Synced in {time}</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>同步耗时 {time}</translation>
    </message>
    <message>
      <source>Locks: {paths}</source>
      <extracomment>scheduling/monitor/boards.py</extracomment>
      <translation>锁：{paths}</translation>
    </message>
    <message>
      <source>{version} needs a newer Rankscope</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>{version} 需要更新版本的 Rankscope</translation>
    </message>
    <message>
      <source>{done:,} of {tasks:,} tasks are done.</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>{tasks:,} 个任务中已完成 {done:,} 个。</translation>
    </message>
    <message>
      <source>{task} failed: {cause}</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>{task} 失败：{cause}</translation>
    </message>
    <message>
      <source>Its process ended before the run did</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>其进程在运行结束前已退出</translation>
    </message>
    <message>
      <source>Following a run on another machine, which may have died: its last event was {time} ago.</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>正在跟踪另一台机器上的运行，它可能已经终止：最后一个事件发生在 {time} 前。</translation>
    </message>
    <message>
      <source>Following the run live.</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>正在实时跟踪运行。</translation>
    </message>
    <message>
      <source>The run broke off: {cause}.</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>运行中断：{cause}。</translation>
    </message>
    <message>
      <source>The run has not started.</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>运行尚未开始。</translation>
    </message>
    <message>
      <source>The run has ended.</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>运行已结束。</translation>
    </message>
    <message>
      <source>is not an event that can follow the lines before it</source>
      <extracomment>scheduling/monitor/recording.py</extracomment>
      <translation>不是能接在前面各行之后的事件</translation>
    </message>
    <message>
      <source>Waiting for slots</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>等待槽位</translation>
    </message>
    <message>
      <source>Done</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>已完成</translation>
    </message>
    <message>
      <source>Done earlier</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>此前已完成</translation>
    </message>
    <message>
      <source>The first wave.</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>第一个波次。</translation>
    </message>
    <message>
      <source>{task} asks for a new wave.</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>{task} 要求开启新波次。</translation>
    </message>
    <message>
      <source>{task} was submitted after the wave before had run.</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>{task} 在上一波次运行之后才提交。</translation>
    </message>
    <message>
      <source>{task} is parallel, and the wave before is not.</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>{task} 可并行，而上一波次不可并行。</translation>
    </message>
    <message>
      <source>{task} is not parallel, and the wave before is.</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>{task} 不可并行，而上一波次可并行。</translation>
    </message>
    <message>
      <source>{task} locks {path}, and so does {other} in the wave before.</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>{task} 锁定了 {path}，上一波次的 {other} 也锁定了它。</translation>
    </message>
    <message>
      <source>{task} locks {path}, which overlaps {other_path}, locked by {other} in the wave before.</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>{task} 锁定的 {path} 与上一波次中 {other} 锁定的 {other_path} 重叠。</translation>
    </message>
    <message>
      <source>another plan holds cards {cards}</source>
      <extracomment>scheduling/monitor/wording.py</extracomment>
      <translation>卡 {cards} 被另一个计划占用</translation>
    </message>
    <message>
      <source>names no cards, and npu-smi and nvidia-smi find none; give them, such as 0-3</source>
      <extracomment>scheduling/plans/cards.py</extracomment>
      <translation>未指定卡，npu-smi 和 nvidia-smi 也未找到卡；请指定卡号，如 0-3</translation>
    </message>
    <message>
      <source>{name} names a MIG instance, and a plan leases whole cards</source>
      <extracomment>scheduling/plans/cards.py</extracomment>
      <translation>{name} 指定的是 MIG 实例，而计划只能租用整卡</translation>
    </message>
    <message>
      <source>{tool} failed: {cause}</source>
      <extracomment>scheduling/plans/cards.py</extracomment>
      <translation>{tool} 运行失败：{cause}</translation>
    </message>
    <message>
      <source>holds several YAML documents; a plan is one</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation>含有多个 YAML 文档，而计划只能有一个</translation>
    </message>
    <message>
      <source>this plan is already running</source>
      <extracomment>scheduling/plans/journal.py</extracomment>
      <translation>此计划已在运行</translation>
    </message>
    <message>
      <source>Cards cannot be leased ({cause}). Set {variable} to a folder that every user can write to.</source>
      <extracomment>scheduling/plans/leases.py</extracomment>
      <translation>无法租用卡（{cause}）。请将 {variable} 设为所有用户都可写的目录。</translation>
    </message>
    <message>
      <source>is neither a model's config.json nor a safetensors index</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation>既不是模型的 config.json，也不是 safetensors 索引</translation>
    </message>
    <message>
      <source>would give more than the limit of {count:,} tasks</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation>生成的任务将超过 {count:,} 个的上限</translation>
    </message>
    <message>
      <source>Module paths are assumed to be Llama's. Open the safetensors index for this model's own.</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation>模块路径按 Llama 的结构假定。如需此模型的实际路径，请打开其 safetensors 索引。</translation>
    </message>
    <message>
      <source>weight_map must map tensor names to files</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation>weight_map 必须是张量名到文件的映射</translation>
    </message>
    <message>
      <source>weight_map has no layers with projections, such as model.layers.0.mlp.up_proj</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation>weight_map 中没有带投影的层，如 model.layers.0.mlp.up_proj</translation>
    </message>
    <message>
      <source>An index has no shapes, and no matching config.json lies beside it, so all modules cost the same.</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation>索引不含形状信息，同目录下也没有匹配的 config.json，因此所有模块按相同开销计算。</translation>
    </message>
    <message>
      <source>Unknown flow “{name}”; use linear or smooth</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation>未知流程“{name}”，请使用 linear 或 smooth</translation>
    </message>
    <message>
      <source>Give the command that each task runs.</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation>请填写每个任务执行的命令。</translation>
    </message>
    <message>
      <source>has none of the modules that smoothing works on</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation>不含任何可做平滑处理的模块</translation>
    </message>
    <message>
      <source>{experts} experts do not divide among {ranks} ranks</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation>{experts} 个专家无法均分到 {ranks} 个 Rank</translation>
    </message>
    <message>
      <source>a plan is a mapping with a list of tasks</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>计划应为包含任务列表的映射</translation>
    </message>
    <message>
      <source>must list at least one task</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>至少须列出一个任务</translation>
    </message>
    <message>
      <source>more than the limit of {count:,}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>超过上限 {count:,}</translation>
    </message>
    <message>
      <source>task {number}: the name “{name}” is already used</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>任务 {number}：名称“{name}”已被使用</translation>
    </message>
    <message>
      <source>“{text}” is not a list of cards such as 0-3,6</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>“{text}”不是有效的卡号列表，应形如 0-3,6</translation>
    </message>
    <message>
      <source>{count:,} slots are more than the limit of {most:,}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>{count:,} 个槽位超过了上限 {most:,}</translation>
    </message>
    <message>
      <source>task “{name}” needs {slots} slots, but the cards have {size}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>任务“{name}”需要 {slots} 个槽位，但这些卡只有 {size} 个</translation>
    </message>
    <message>
      <source>task {number} must be a mapping with a command</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>任务 {number} 必须是包含命令的映射</translation>
    </message>
    <message>
      <source>task {number}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>任务 {number}</translation>
    </message>
    <message>
      <source>is missing</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>缺失</translation>
    </message>
    <message>
      <source>write several as a list, such as [a, b]</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>多个值请写成列表，如 [a, b]</translation>
    </message>
    <message>
      <source>has an empty entry</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>含有空项</translation>
    </message>
    <message>
      <source>is given twice</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>重复</translation>
    </message>
    <message>
      <source>unknown key; did you mean {key}?</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>未知的键；是否想输入 {key}？</translation>
    </message>
    <message>
      <source>unknown key; the keys are {keys}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>未知的键；可用的键有 {keys}</translation>
    </message>
    <message>
      <source>“{value}” is not a number above 0</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>“{value}”不是大于 0 的数</translation>
    </message>
    <message>
      <source>“{value}” is not a whole number</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>“{value}”不是整数</translation>
    </message>
    <message>
      <source>“{value}” is not a whole number from 0 to {most}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>“{value}”不是 0 到 {most} 之间的整数</translation>
    </message>
    <message>
      <source>“{value}” is neither true nor false</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>“{value}”既不是 true 也不是 false</translation>
    </message>
    <message>
      <source>{value} could be an id or a count; write [{value}] for that card, or a range such as 0-3</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>{value} 既可能是卡号也可能是卡数；指定该卡请写 [{value}]，或写成 0-3 这样的范围</translation>
    </message>
    <message>
      <source>must map names to values</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>必须是名称到值的映射</translation>
    </message>
    <message>
      <source>{name} is set from the task's lease; use cards</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>{name} 由任务租用的槽位决定，请改用 cards</translation>
    </message>
    <message>
      <source>“{name}” is not a variable name</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>“{name}”不是有效的变量名</translation>
    </message>
    <message>
      <source>must be text; put it in quotes</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation>必须是文本，请加上引号</translation>
    </message>
    <message>
      <source>A plan needs at least one card to run</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation>运行计划至少需要一张卡</translation>
    </message>
    <message>
      <source>workdir: {folder} is not a folder</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation>workdir：{folder} 不是文件夹</translation>
    </message>
    <message>
      <source>{cause}; attempt {attempt} of {most}</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation>{cause}；第 {attempt} 次尝试，最多 {most} 次</translation>
    </message>
    <message>
      <source>could not start: {cause}</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation>无法启动：{cause}</translation>
    </message>
    <message>
      <source>still running after {seconds:g} s</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation>{seconds:g} 秒后仍未结束</translation>
    </message>
    <message>
      <source>killed by signal {signal}</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation>被信号 {signal} 终止</translation>
    </message>
    <message>
      <source>exit status {status}</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation>退出码 {status}</translation>
    </message>
    <message>
      <source>{task} (process {ids})</source>
      <extracomment>scheduling/plans/survivors.py</extracomment>
      <translation>{task}（进程 {ids}）</translation>
    </message>
    <message>
      <source>a killed run's commands are still running: {tasks}. Wait for them or end them</source>
      <extracomment>scheduling/plans/survivors.py</extracomment>
      <translation>上次被强制终止的运行仍有命令在执行：{tasks}。请等待其结束或将其终止</translation>
    </message>
    <message>
      <source>No grant of {count} instances within {seconds} s</source>
      <extracomment>scheduling/pool.py</extracomment>
      <translation>{seconds} 秒内未能分配到 {count} 个实例</translation>
    </message>
    <message>
      <source>Cannot acquire {wanted} instances from a pool of {size}</source>
      <extracomment>scheduling/pool.py</extracomment>
      <translation>无法从大小为 {size} 的实例池中获取 {wanted} 个实例</translation>
    </message>
    <message>
      <source>Rank {rank} died: its process has ended</source>
      <extracomment>scheduling/ranks/channel.py</extracomment>
      <translation>Rank {rank} 已终止：其进程已退出</translation>
    </message>
    <message>
      <source>Rank {rank} died or froze: it has been silent for {seconds:g} s</source>
      <extracomment>scheduling/ranks/channel.py</extracomment>
      <translation>Rank {rank} 已终止或卡死：已有 {seconds:g} 秒没有响应</translation>
    </message>
    <message>
      <source>Rank {ranks} did not call run() within {seconds:g} s; every rank must</source>
      <extracomment>scheduling/ranks/channel.py</extracomment>
      <translation>Rank {ranks} 未在 {seconds:g} 秒内调用 run()；每个 Rank 都必须调用</translation>
    </message>
    <message>
      <source>The process group's store is gone: rank 0, or the torchrun that held it, died ({cause})</source>
      <extracomment>scheduling/ranks/channel.py</extracomment>
      <translation>进程组的 Store 已不可用：Rank 0 或持有它的 torchrun 已终止（{cause}）</translation>
    </message>
    <message>
      <source>A shared task runs on one rank, so it cannot call a collective ({name})</source>
      <extracomment>scheduling/ranks/collectives.py</extracomment>
      <translation>共享任务只在一个 Rank 上运行，因此不能调用集合通信（{name}）</translation>
    </message>
    <message>
      <source>Call it from sync_fn, or submit the task with parallel=False.</source>
      <extracomment>scheduling/ranks/collectives.py</extracomment>
      <translation>请在 sync_fn 中调用，或以 parallel=False 提交该任务。</translation>
    </message>
    <message>
      <source>PyTorch is not installed; install rankscope[torch] to run on ranks</source>
      <extracomment>scheduling/ranks/executor.py</extracomment>
      <translation>未安装 PyTorch；要在多个 Rank 上运行，请安装 rankscope[torch]</translation>
    </message>
    <message>
      <source>Call torch.distributed.init_process_group() before creating the executor</source>
      <extracomment>scheduling/ranks/executor.py</extracomment>
      <translation>请在创建执行器之前调用 torch.distributed.init_process_group()</translation>
    </message>
    <message>
      <source>This rank is not a member of the process group</source>
      <extracomment>scheduling/ranks/executor.py</extracomment>
      <translation>当前 Rank 不属于该进程组</translation>
    </message>
    <message>
      <source>unsupported callable</source>
      <extracomment>scheduling/ranks/fingerprints.py</extracomment>
      <translation>不支持的可调用对象</translation>
    </message>
    <message>
      <source>Pass a function, a method or a functools.partial of one.</source>
      <extracomment>scheduling/ranks/fingerprints.py</extracomment>
      <translation>请传入函数、方法，或它们的 functools.partial。</translation>
    </message>
    <message>
      <source>unsupported value type: {type}</source>
      <extracomment>scheduling/ranks/fingerprints.py</extracomment>
      <translation>不支持的值类型：{type}</translation>
    </message>
    <message>
      <source>Ranks compare their arguments. Pass plain values, tensors or modules, and reach the rest by name.</source>
      <extracomment>scheduling/ranks/fingerprints.py</extracomment>
      <translation>各 Rank 会比较参数。请传入普通值、张量或模块，其他对象请通过名称访问。</translation>
    </message>
    <message>
      <source>Rank {rank} failed: {cause}</source>
      <extracomment>scheduling/ranks/runner.py</extracomment>
      <translation>Rank {rank} 失败：{cause}</translation>
    </message>
    <message>
      <source>A new module cannot be pickled ({cause}); define it at the top level, or give a sync_fn</source>
      <extracomment>scheduling/ranks/runner.py</extracomment>
      <translation>新模块无法用 pickle 序列化（{cause}）；请在顶层定义它，或提供 sync_fn</translation>
    </message>
    <message>
      <source>Syncing task {task} failed on rank {rank}: {cause}</source>
      <extracomment>scheduling/ranks/runner.py</extracomment>
      <translation>任务 {task} 在 Rank {rank} 上同步失败：{cause}</translation>
    </message>
    <message>
      <source>submit mismatch: the next shared wave has {first} tasks on rank 0 and {count} on rank {rank}</source>
      <extracomment>scheduling/ranks/runner.py</extracomment>
      <translation>提交不一致（submit mismatch）：下一个共享波次在 Rank 0 上有 {first} 个任务，在 Rank {rank} 上有 {count} 个</translation>
    </message>
    <message>
      <source>semantic mismatch at index {index} ({task}): ranks 0 and {rank} submitted different functions, arguments or dependencies</source>
      <extracomment>scheduling/ranks/runner.py</extracomment>
      <translation>序号 {index}（{task}）处内容不一致（semantic mismatch）：Rank 0 与 Rank {rank} 提交的函数、参数或依赖不同</translation>
    </message>
    <message>
      <source>Task {task} failed on rank {rank}: {cause}</source>
      <extracomment>scheduling/ranks/runner.py</extracomment>
      <translation>任务 {task} 在 Rank {rank} 上失败：{cause}</translation>
    </message>
    <message>
      <source>Unknown assignment “{name}”; use round-robin or shared-queue</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation>未知的分配方式“{name}”，请使用 round-robin 或 shared-queue</translation>
    </message>
    <message>
      <source>The scheduler is closed</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation>调度器已关闭</translation>
    </message>
    <message>
      <source>Pass the function itself, without calling it.</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation>请传入函数本身，不要调用它。</translation>
    </message>
    <message>
      <source>The scheduler is already running</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation>调度器已在运行</translation>
    </message>
    <message>
      <source>invalid dependency path: {path}</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation>无效的依赖路径：{path}</translation>
    </message>
    <message>
      <source>Name a submodule of the model, not a parameter.</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation>请指定模型的子模块，而不是参数。</translation>
    </message>
    <message>
      <source>The pool has {size:,} slots; it needs from {least} (one job) to {most:,}.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>实例池有 {size:,} 个槽位，而槽位数须在 {least}（一个作业所需）到 {most:,} 之间。</translation>
    </message>
    <message>
      <source>A preferred batch size must be from 1 to max_batch_size, which is {most}.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>首选批大小须在 1 到 max_batch_size（{most}）之间。</translation>
    </message>
    <message>
      <source>At most {usable} of the {size} slots are ever busy, because the callers are too few.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>调用线程太少，{size} 个槽位中最多只有 {usable} 个会被用到。</translation>
    </message>
    <message>
      <source>GE merges a batch only with fixed output shapes; these run one by one.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>GE 仅在输出形状固定时合并批次；这些请求将逐个运行。</translation>
    </message>
    <message>
      <source>GE's tuning guide advises at most 8 slots on a card.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>GE 调优指南建议每卡最多 8 个槽位。</translation>
    </message>
    <message>
      <source>GE advises against static_model together with dynamic batching.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>GE 不建议同时使用 static_model 和动态批处理。</translation>
    </message>
    <message>
      <source>has no fields</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>没有任何字段</translation>
    </message>
    <message>
      <source>an ensemble has no pool of its own; open the config of one of its steps</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>ensemble 模型没有自己的实例池，请打开其中某个步骤的配置</translation>
    </message>
    <message>
      <source>must be from 0 to {most:,}</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>须在 0 到 {most:,} 之间</translation>
    </message>
    <message>
      <source>has a count or a GPU id that is out of range</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>数量或 GPU ID 超出范围</translation>
    </message>
    <message>
      <source>every instance is passive, so none gets requests</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>所有实例都是 passive，没有实例会收到请求</translation>
    </message>
    <message>
      <source>is not a Triton model config</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>不是 Triton 模型配置</translation>
    </message>
    <message>
      <source>Line {line}: the unknown field {name} is ignored.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>第 {line} 行：已忽略未知字段 {name}。</translation>
    </message>
    <message>
      <source>Priorities and sequence batching are not simulated.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>不模拟优先级和序列批处理。</translation>
    </message>
    <message>
      <source>Triton's auto-complete may turn on dynamic batching here. Add dynamic_batching to simulate it.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>Triton 的配置自动补全可能会在此开启动态批处理。如需模拟，请添加 dynamic_batching。</translation>
    </message>
    <message>
      <source>This backend batches continuously, which is not simulated: a request holds a whole slot.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>此后端使用连续批处理，模拟未涵盖这一点：每个请求独占一个槽位。</translation>
    </message>
    <message>
      <source>“{value}” is not a usable whole number</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation>“{value}”不是可用的整数</translation>
    </message>
    <message>
      <source>holds totals, not requests; export a trace with --profile-export-file</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>只含汇总数据，没有逐条请求；请用 --profile-export-file 导出 Trace</translation>
    </message>
    <message>
      <source>has no UTF-8 header with one of these sets of columns: {sets}</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>没有包含以下任一组列的 UTF-8 表头：{sets}</translation>
    </message>
    <message>
      <source>more than the limit of {count:,} requests</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>请求数超过上限 {count:,}</translation>
    </message>
    <message>
      <source>Failed requests ({count:,}) are left out.</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>已排除失败的请求（{count:,} 个）。</translation>
    </message>
    <message>
      <source>These times include queueing and the network, so they overstate the service time.</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>这些时间包含排队和网络耗时，因此高估了服务时间。</translation>
    </message>
    <message>
      <source>is not a whole number from 0 up</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>不是大于等于 0 的整数</translation>
    </message>
    <message>
      <source>is not a number from 0 up</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>不是非负数</translation>
    </message>
    <message>
      <source>is not a date and time such as 2023-11-16 18:17:03.97</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>不是有效的日期时间，应形如 2023-11-16 18:17:03.97</translation>
    </message>
    <message>
      <source>could be day first or month first; write dates as 2023-11-16</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation>无法区分日在前还是月在前；请将日期写成 2023-11-16 的形式</translation>
    </message>
    <message>
      <source>these settings cannot be written into this config; nothing was saved</source>
      <extracomment>scheduling/serving/editing.py</extracomment>
      <translation>这些设置无法写入此配置，未保存任何内容</translation>
    </message>
    <message>
      <source>a template placeholder has not been filled in</source>
      <extracomment>scheduling/serving/pbtxt.py</extracomment>
      <translation>模板占位符尚未填入</translation>
    </message>
    <message>
      <source>not a valid config ({cause})</source>
      <extracomment>scheduling/serving/pbtxt.py</extracomment>
      <translation>不是有效的配置（{cause}）</translation>
    </message>
    <message>
      <source>a bracket is not closed</source>
      <extracomment>scheduling/serving/pbtxt.py</extracomment>
      <translation>括号未闭合</translation>
    </message>
    <message>
      <source>Simulating</source>
      <extracomment>scheduling/serving/simulation.py</extracomment>
      <translation>正在模拟</translation>
    </message>
    <message>
      <source>Simulating pools</source>
      <extracomment>scheduling/serving/simulation.py</extracomment>
      <translation>正在模拟各实例池</translation>
    </message>
    <message>
      <source>has no requests</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>没有请求</translation>
    </message>
    <message>
      <source>The trace's clock is coarse: {requests:,} requests share {stamps:,} time stamps, so they come in bursts.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>Trace 的时钟精度较低：{requests:,} 个请求共用 {stamps:,} 个时间戳，因此会成批到达。</translation>
    </message>
    <message>
      <source>is not a Triton trace, a perf_analyzer export or a Mooncake trace</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>不是 Triton Trace、perf_analyzer 导出文件或 Mooncake Trace</translation>
    </message>
    <message>
      <source>the file</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>文件内容</translation>
    </message>
    <message>
      <source>{place} must be a list of objects</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>{place} 必须是对象列表</translation>
    </message>
    <message>
      <source>{place}: “{value}” is not a number from 0 up</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>{place}：“{value}”不是非负数</translation>
    </message>
    <message>
      <source>a request must be an object</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>请求必须是对象</translation>
    </message>
    <message>
      <source>Requests without a recorded duration ({count:,}) get the median of the others.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>未记录耗时的请求（{count:,} 个）取其余请求的中位数。</translation>
    </message>
    <message>
      <source>{place} ends before it starts</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>{place} 的结束时间早于开始时间</translation>
    </message>
    <message>
      <source>In concurrency mode each request waited for an answer, so arrivals reflect that server.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>并发模式下每个请求都要等到响应后才继续，因此到达时间受当时服务端的影响。</translation>
    </message>
    <message>
      <source>has no requests with a QUEUE_START or REQUEST_START stamp; trace at level TIMESTAMPS</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>没有带 QUEUE_START 或 REQUEST_START 时间戳的请求；请以 TIMESTAMPS 级别采集</translation>
    </message>
    <message>
      <source>By default Triton traces 1 request in 1000. If it did here, raise the load factor to match.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation>Triton 默认每 1000 个请求采集 1 个。若此处也是如此，请相应调高负载倍数。</translation>
    </message>
    <message>
      <source>A Poisson load needs a rate above 0 and from 1 to {most:,} requests.</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation>泊松负载的速率须大于 0，请求数须在 1 到 {most:,} 之间。</translation>
    </message>
    <message>
      <source>Poisson load</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation>泊松负载</translation>
    </message>
    <message>
      <source>{name} has no service times; give them instead.</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation>{name} 不含服务时间，请手动填写。</translation>
    </message>
    <message>
      <source>Give a service time above 0.</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation>请填写大于 0 的服务时间。</translation>
    </message>
    <message>
      <source>Unknown strategy “{name}”; use least-loaded or simple</source>
      <extracomment>scheduling/slots.py</extracomment>
      <translation>未知策略“{name}”，请使用 least-loaded 或 simple</translation>
    </message>
    <message>
      <source>The pool already has instance {index}</source>
      <extracomment>scheduling/slots.py</extracomment>
      <translation>实例池中已有实例 {index}</translation>
    </message>
    <message>
      <source>dependencies must be a list of paths, not the bare string {path}</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation>dependencies 必须是路径列表，而不是单个字符串 {path}</translation>
    </message>
    <message>
      <source>Put it in square brackets.</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation>请用方括号括起来。</translation>
    </message>
    <message>
      <source>Name a module, such as model.layers.0.mlp.</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation>请指定模块，如 model.layers.0.mlp。</translation>
    </message>
    <message>
      <source>A dependency must not be None</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation>依赖不能为 None</translation>
    </message>
    <message>
      <source>A dependency must be a non-empty path, not {path}</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation>依赖必须是非空路径，而不是 {path}</translation>
    </message>
    <message>
      <source>A path has more than {most} parts</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation>路径超过 {most} 级</translation>
    </message>
    <message>
      <source>Simulating a cluster</source>
      <extracomment>simulation/ascend_files.py</extracomment>
      <translation>模拟集群</translation>
    </message>
    <message>
      <source>The world size ({given}) must equal TP × CP × DP × PP ({size})</source>
      <extracomment>strategy/config.py</extracomment>
      <translation>总 Rank 数（{given}）必须等于 TP × CP × DP × PP（{size}）</translation>
    </message>
    <message>
      <source>A strategy must be an object with settings such as tp, dp and pp</source>
      <extracomment>strategy/config.py</extracomment>
      <translation>并行策略必须是包含 tp、dp、pp 等设置的对象</translation>
    </message>
    <message>
      <source>This strategy was saved by a newer Rankscope</source>
      <extracomment>strategy/config.py</extracomment>
      <translation>此并行策略由更新版本的 Rankscope 保存</translation>
    </message>
    <message>
      <source>The {axis} index must be from 0 to {last}, not {index}</source>
      <extracomment>strategy/config.py</extracomment>
      <translation>{axis} 序号须在 0 到 {last} 之间，不能是 {index}</translation>
    </message>
    <message>
      <source>Rank {rank} is not in this layout, whose last rank is {last}</source>
      <extracomment>strategy/config.py</extracomment>
      <translation>Rank {rank} 不在此布局中，最后一个 Rank 是 {last}</translation>
    </message>
    <message>
      <source>MindSpeed's options are {names}</source>
      <extracomment>strategy/config.py</extracomment>
      <translation>MindSpeed 的选项有 {names}</translation>
    </message>
    <message>
      <source>The profile records {group}, but this strategy puts rank {rank} in {kind} ({expected}).</source>
      <extracomment>strategy/detection/contradictions.py</extracomment>
      <translation>性能数据记录了 {group}，但此策略将 Rank {rank} 划入 {kind} ({expected})。</translation>
    </message>
    <message>
      <source>{group} communicates like a {kind} group, but this strategy puts rank {rank} in {kind} ({expected}).</source>
      <extracomment>strategy/detection/contradictions.py</extracomment>
      <translation>{group} 的通信特征像 {kind} 通信域，但此策略将 Rank {rank} 划入 {kind} ({expected})。</translation>
    </message>
    <message>
      <source>This strategy has {size} ranks, so it leaves out ranks {ranks} of the profile.</source>
      <extracomment>strategy/detection/contradictions.py</extracomment>
      <translation>此策略只有 {size} 个 Rank，未包含性能数据中的 Rank {ranks}。</translation>
    </message>
    <message>
      <source>The profile records {group}, but this strategy has {size} ranks.</source>
      <extracomment>strategy/detection/contradictions.py</extracomment>
      <translation>性能数据记录了 {group}，但此策略只有 {size} 个 Rank。</translation>
    </message>
    <message>
      <source>{group} communicates, but is no group of this strategy.</source>
      <extracomment>strategy/detection/contradictions.py</extracomment>
      <translation>{group} 存在通信，但不是此策略中的通信域。</translation>
    </message>
    <message>
      <source>{axis} {size}: the profile names ranks {ranks} as a “{role}” group.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>{axis} {size}：性能数据将 Rank {ranks} 记为“{role}”通信域。</translation>
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step around the layers, from the forward pass on.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>{axis} {size}：({ranks}) 等通信域从前向阶段起，每迭代在各层前后执行 {calls}。</translation>
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) pass data from rank to rank, in {calls} a step.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>{axis} {size}：({ranks}) 等通信域在 Rank 间逐个传递数据，每迭代执行 {calls}。</translation>
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step, not around the layers, so likely for gradients.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>{axis} {size}：({ranks}) 等通信域每迭代执行 {calls}，且不在各层前后，很可能用于梯度同步。</translation>
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step, as experts do. Ulysses context parallelism would look the same.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>{axis} {size}：({ranks}) 等通信域每迭代执行 {calls}，符合专家并行的特征。Ulysses 上下文并行的表现与此相同。</translation>
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step, timed like gradient reductions.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>{axis} {size}：({ranks}) 等通信域每迭代执行 {calls}，时机与梯度归约相符。</translation>
    </message>
    <message>
      <source>Groups that do not fit it: {misfits} of {total}.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>{total} 个通信域中有 {misfits} 个与之不符。</translation>
    </message>
    <message>
      <source>Every communication group in the profile fits it.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>性能数据中的所有通信域都与之相符。</translation>
    </message>
    <message>
      <source>DP {size}: that many replicas never communicate with each other.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>DP {size}：有这么多个副本彼此从不通信。</translation>
    </message>
    <message>
      <source>Ranks of this layout that are not in the profile: {absent} of {size}.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>此布局的 {size} 个 Rank 中有 {absent} 个不在性能数据中。</translation>
    </message>
    <message>
      <source>Group members are not recorded, so the job may be larger than the ranks that were captured.</source>
      <extracomment>strategy/detection/detect.py</extracomment>
      <translation>未记录通信域成员，任务的实际规模可能大于已采集的 Rank 数。</translation>
    </message>
    <message>
      <source>group</source>
      <extracomment>strategy/detection/naming.py</extracomment>
      <translation>通信域</translation>
    </message>
    <message>
      <source>The framework recorded these sizes in distributed_args.</source>
      <extracomment>strategy/detection/recorded.py</extracomment>
      <translation>框架在 distributed_args 中记录了这些并行度。</translation>
    </message>
    <message>
      <source>MindStudio Insight saved this strategy in the cluster database.</source>
      <extracomment>strategy/detection/recorded.py</extracomment>
      <translation>MindStudio Insight 在集群数据库中保存了此策略。</translation>
    </message>
    <message>
      <source>The cluster's step table records each rank's DP, PP and TP index.</source>
      <extracomment>strategy/detection/recorded.py</extracomment>
      <translation>集群的迭代表记录了每个 Rank 的 DP、PP 和 TP 序号。</translation>
    </message>
    <message>
      <source>Type a rank such as 12, or indices such as dp1-pp0</source>
      <extracomment>strategy/grid.py</extracomment>
      <translation>请输入 Rank（如 12）或序号（如 dp1-pp0）</translation>
    </message>
    <message>
      <source>“{name}” is not an algorithm; choose from {names}</source>
      <extracomment>strategy/options.py</extracomment>
      <translation>“{name}”不是可用的算法，请从 {names} 中选择</translation>
    </message>
    <message>
      <source>{name} must be a whole number from 1 to {most}, not {value}</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>{name} 须为 1 到 {most} 的整数，不能是 {value}</translation>
    </message>
    <message>
      <source>MindIE-LLM refuses to launch with both DP and PP above 1.</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>DP 和 PP 同时大于 1 时，MindIE-LLM 会拒绝启动。</translation>
    </message>
    <message>
      <source>CP is vLLM's prefill context parallelism, which version 0.11 does not have yet.</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>CP 指 vLLM 的 Prefill 上下文并行，0.11 版本尚不支持。</translation>
    </message>
    <message>
      <source>{name} ({size}) must be less than {bound_name} ({bound})</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>{name}（{size}）必须小于 {bound_name}（{bound}）</translation>
    </message>
    <message>
      <source>ETP can differ from TP only in the folded expert layout</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>只有折叠式专家布局才允许 ETP 与 TP 不同</translation>
    </message>
    <message>
      <source>In the order tp-cp-pp-ep-dp, folded experts allow PP above 1 only with EP = 1 and ETP = TP × CP; use the legacy expert layout or the other order</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>在 tp-cp-pp-ep-dp 顺序下，折叠式专家布局只有在 EP = 1 且 ETP = TP × CP 时才允许 PP 大于 1；请改用传统专家布局或另一种顺序</translation>
    </message>
    <message>
      <source>The expert layout must be legacy or folded, not “{name}”</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>专家布局须为 legacy 或 folded，不能是“{name}”</translation>
    </message>
    <message>
      <source>“{name}” is not a cp_algo; choose from {names}</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>“{name}”不是可用的 cp_algo，请从 {names} 中选择</translation>
    </message>
    <message>
      <source>MindIE-LLM allows CP above 1 only with DP = 1</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>MindIE-LLM 只有在 DP = 1 时才允许 CP 大于 1</translation>
    </message>
    <message>
      <source>MoE-TP × EP ({experts}) must equal {name} ({dense}); a dense model has MoE-TP = {dense}, EP = 1</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation>MoE-TP × EP（{experts}）必须等于 {name}（{dense}）；稠密模型为 MoE-TP = {dense}、EP = 1</translation>
    </message>
    <message>
      <source>Interleaved</source>
      <extracomment>strategy/training.py</extracomment>
      <translation>交错式</translation>
    </message>
    <message>
      <source>Serial</source>
      <extracomment>strategy/training.py</extracomment>
      <translation>串行</translation>
    </message>
    <message>
      <source>None</source>
      <extracomment>strategy/training.py</extracomment>
      <translation>无</translation>
    </message>
    <message>
      <source>Selective</source>
      <extracomment>strategy/training.py</extracomment>
      <translation>选择性</translation>
    </message>
    <message>
      <source>Full</source>
      <extracomment>strategy/training.py</extracomment>
      <translation>完全</translation>
    </message>
    <message>
      <source>Message size</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>消息大小</translation>
    </message>
    <message>
      <source>Bus bandwidth (GB/s)</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>总线带宽 (GB/s)</translation>
    </message>
    <message>
      <source>Bus bandwidth by message size</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>总线带宽与消息大小</translation>
    </message>
    <message>
      <source>Set Peaks…</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>设置峰值…</translation>
    </message>
    <message>
      <source>No operation here has a recorded size.</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>这些通信算子都没有记录数据量。</translation>
    </message>
    <message>
      <source>Peak: {rate}</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>峰值：{rate}</translation>
    </message>
    <message>
      <source>Group</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>通信域</translation>
    </message>
    <message>
      <source>{share} of the peak</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>峰值的 {share}</translation>
    </message>
    <message>
      <source>Each point is the median call, without its wait for other ranks; a larger point takes more time.</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>每个点是各次调用的中位数，不含等待其他 Rank 的时间；点越大，总耗时越多。</translation>
    </message>
    <message>
      <source>Peak: {link} ({source}).</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>峰值：{link}（{source}）。</translation>
    </message>
    <message>
      <source>Link</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>链路</translation>
    </message>
    <message>
      <source>A peak is known only between the cards of one host, and for a known card. You can set one.</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>只有已知型号的卡在同一主机内才有峰值。你可以自行设置。</translation>
    </message>
    <message>
      <source>Some members were not opened, so the wait for them lowers these figures.</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>部分成员未打开，等待它们的时间会拉低这些数值。</translation>
    </message>
    <message>
      <source>A group whose members were not recorded is taken to be the ranks that were seen using it.</source>
      <extracomment>ui/pages/communication/bandwidth.py</extracomment>
      <translation>未记录成员的通信域，按实际使用过它的 Rank 计。</translation>
    </message>
    <message>
      <source>Bandwidth</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>带宽</translation>
    </message>
    <message>
      <source>Size</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>数据量</translation>
    </message>
    <message>
      <source>Time</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>时间</translation>
    </message>
    <message>
      <source>Transport</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>传输方式</translation>
    </message>
    <message>
      <source>Source rank</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>源 Rank</translation>
    </message>
    <message>
      <source>Destination rank</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>目的 Rank</translation>
    </message>
    <message>
      <source>Link matrix</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>链路矩阵</translation>
    </message>
    <message>
      <source>Traffic to itself</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>卡内通信</translation>
    </message>
    <message>
      <source>The total, or one operation that the profiler picked by its bandwidth</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>总计，或 Profiler 按带宽挑选出的某次通信操作</translation>
    </message>
    <message>
      <source>Sample</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>样本</translation>
    </message>
    <message>
      <source>Show</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>显示</translation>
    </message>
    <message>
      <source>Show all operators</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>显示所有算子</translation>
    </message>
    <message>
      <source>total</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>总计</translation>
    </message>
    <message>
      <source>Only {operator}, on the links where the profiler kept it.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>仅显示 {operator}，限于 Profiler 保留了其记录的链路。</translation>
    </message>
    <message>
      <source>The profiler kept no links for {operator} alone.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>Profiler 未单独保留 {operator} 的链路数据。</translation>
    </message>
    <message>
      <source>Choose an operator below to see its own links.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>在下方选择算子可查看其链路。</translation>
    </message>
    <message>
      <source>The matrix shows the change per step against the baseline.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>矩阵显示每迭代相对基线的变化。</translation>
    </message>
    <message>
      <source>Choose a group to see its matrix: it is drawn for up to {most} ranks.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>请选择通信域以查看其矩阵：最多绘制 {most} 个 Rank。</translation>
    </message>
    <message>
      <source>Choose a group, or zoom with Ctrl + wheel, to see single links.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>选择通信域，或用 Ctrl + 滚轮缩放，可查看单条链路。</translation>
    </message>
    <message>
      <source>Grey links carried under 1 MB, so their time is latency and not bandwidth.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>灰色链路的传输量不足 1 MB，其耗时反映的是时延而非带宽。</translation>
    </message>
    <message>
      <source>Records left out because an end is a rank that is not in the profile: {count}.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>有 {count} 条记录因一端的 Rank 不在性能数据中而被排除。</translation>
    </message>
    <message>
      <source>From</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>源</translation>
    </message>
    <message>
      <source>To</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>目的</translation>
    </message>
    <message>
      <source>Type</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>类型</translation>
    </message>
    <message>
      <source>Change ({unit})</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>变化 ({unit})</translation>
    </message>
    <message>
      <source>% of peers</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>相对同类 (%)</translation>
    </message>
    <message>
      <source>This profile has no link matrix, so a slow link shows only as long transfer in its group.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>这份性能数据没有通信矩阵，慢链路只表现为所在通信域的传输时间变长。</translation>
    </message>
    <message>
      <source>The other ends of these links are not known. Open the other ranks of the group too.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>这些链路的对端未知。请同时打开通信域内的其他 Rank。</translation>
    </message>
    <message>
      <source>No traffic between ranks is recorded for this choice.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>当前选择下没有 Rank 间的通信记录。</translation>
    </message>
    <message>
      <source>No link can be judged here: each carried under 1 MB, or no other link did the same work.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>无法评估这些链路：其传输量均不足 1 MB，或没有工作量相同的其他链路。</translation>
    </message>
    <message>
      <source>{share} of the speed of comparable links</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>速度为同类链路的 {share}</translation>
    </message>
    <message>
      <source>{count:,} bytes</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation>{count:,} 字节</translation>
    </message>
    <message>
      <source>Capture a job that runs on several ranks.</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>请采集在多个 Rank 上运行的任务。</translation>
    </message>
    <message>
      <source>This profile has no communication</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>此性能数据没有通信记录</translation>
    </message>
    <message>
      <source>The operations are not matched yet</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>通信操作尚未匹配</translation>
    </message>
    <message>
      <source>The analysis is running.</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>正在分析。</translation>
    </message>
    <message>
      <source>Adding up the communication…</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>正在汇总通信数据…</translation>
    </message>
    <message>
      <source>All</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>全部</translation>
    </message>
    <message>
      <source>The baseline has no group with these ranks.</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>基线中没有由这些 Rank 组成的通信域。</translation>
    </message>
    <message>
      <source>The communication could not be added up</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation>无法汇总通信数据</translation>
    </message>
    <message>
      <source>Time (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>耗时 (ms)</translation>
    </message>
    <message>
      <source>Waiting and transfer</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>等待与传输</translation>
    </message>
    <message>
      <source>Waiting lasts until the last rank arrives, so a short bar is a rank that the others waited for.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>等待会持续到最后一个 Rank 到达，因此柱形较短的 Rank 就是被等待的一方。</translation>
    </message>
    <message>
      <source>Only {operator}.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>仅显示 {operator}。</translation>
    </message>
    <message>
      <source>Change per step against the baseline.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>每迭代相对基线的变化。</translation>
    </message>
    <message>
      <source>Waiting for ranks that are not in the profile ({ranks}) counts as transfer.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>对性能数据之外的 Rank（{ranks}）的等待计入传输。</translation>
    </message>
    <message>
      <source>Share of waiting</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>等待占比</translation>
    </message>
    <message>
      <source>Change (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>变化 (ms)</translation>
    </message>
    <message>
      <source>Filter by name</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>按名称筛选</translation>
    </message>
    <message>
      <source>Show in Timeline</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>在时间线中显示</translation>
    </message>
    <message>
      <source>Last rank</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>最晚 Rank</translation>
    </message>
    <message>
      <source>Waiting (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>等待 (ms)</translation>
    </message>
    <message>
      <source>Transfer (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>传输 (ms)</translation>
    </message>
    <message>
      <source>Size (MB)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>数据量 (MB)</translation>
    </message>
    <message>
      <source>Operators: {count:,}. Choose one to see it on each rank; press Enter to open it in the Timeline.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>共 {count:,} 个算子。选择一个可查看它在各 Rank 上的情况；按 Enter 可在时间线中打开。</translation>
    </message>
    <message>
      <source>The {shown:,} of {count:,} operators with the most waiting. Choose a step or group for the rest.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>共 {count:,} 个算子，显示等待最长的 {shown:,} 个。选择迭代或通信域可查看其余算子。</translation>
    </message>
    <message>
      <source>Elapsed (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>总耗时 (ms)</translation>
    </message>
    <message>
      <source>Waiting (%)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation>等待 (%)</translation>
    </message>
    <message>
      <source>New Job</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>新建任务</translation>
    </message>
    <message>
      <source>Empty job</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>空白任务</translation>
    </message>
    <message>
      <source>Drafts</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>草稿</translation>
    </message>
    <message>
      <source>Save</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save As…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>另存为…</translation>
    </message>
    <message>
      <source>Export Request Body…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>导出请求体…</translation>
    </message>
    <message>
      <source>Export Python Script…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>导出 Python 脚本…</translation>
    </message>
    <message>
      <source>Copy Request Body</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>复制请求体</translation>
    </message>
    <message>
      <source>Copy Python Script</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>复制 Python 脚本</translation>
    </message>
    <message>
      <source>Paste</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>粘贴</translation>
    </message>
    <message>
      <source>Undo</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Redo</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>重做</translation>
    </message>
    <message>
      <source>Open…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Import the job on the clipboard, as JSON or YAML</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>导入剪贴板中 JSON 或 YAML 格式的任务</translation>
    </message>
    <message>
      <source>Job in the file</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>文件中的任务</translation>
    </message>
    <message>
      <source>Submit…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>提交…</translation>
    </message>
    <message>
      <source>Drafts ({count})</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>草稿（{count}）</translation>
    </message>
    <message>
      <source>To fill in: {count}</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>待填写：{count}</translation>
    </message>
    <message>
      <source>✕ To fix: {count}</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>✕ 待修正：{count}</translation>
    </message>
    <message>
      <source>⚠ Warnings: {count}</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>⚠ 警告：{count}</translation>
    </message>
    <message>
      <source>✓ Ready</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation>✓ 就绪</translation>
    </message>
    <message>
      <source>Diagnose</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>诊断</translation>
    </message>
    <message>
      <source>Open Profile</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>打开性能数据</translation>
    </message>
    <message>
      <source>Choose Profile Folder…</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>选择性能数据文件夹…</translation>
    </message>
    <message>
      <source>Change Priority…</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>修改优先级…</translation>
    </message>
    <message>
      <source>More</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>更多</translation>
    </message>
    <message>
      <source>Clone</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>复制任务</translation>
    </message>
    <message>
      <source>Stop…</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>停止…</translation>
    </message>
    <message>
      <source>Delete…</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>删除…</translation>
    </message>
    <message>
      <source>Pods</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>Pod</translation>
    </message>
    <message>
      <source>Events</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>事件</translation>
    </message>
    <message>
      <source>Events of</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>事件来源</translation>
    </message>
    <message>
      <source>Logs</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>日志</translation>
    </message>
    <message>
      <source>Metrics</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>监控指标</translation>
    </message>
    <message>
      <source>Nodes</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>节点</translation>
    </message>
    <message>
      <source>Diagnosis</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>诊断结果</translation>
    </message>
    <message>
      <source>Choose a job to see its pods, events and logs.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>选择任务以查看其 Pod、事件和日志。</translation>
    </message>
    <message>
      <source>The command does not show where a profile goes, so you will be asked for its folder.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>从命令中看不出性能数据写到何处，因此会请你选择其目录。</translation>
    </message>
    <message>
      <source>Reason</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>原因</translation>
    </message>
    <message>
      <source>Count</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>数量</translation>
    </message>
    <message>
      <source>Message</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>消息</translation>
    </message>
    <message>
      <source>Stop this job?</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>停止此任务？</translation>
    </message>
    <message>
      <source>Stop job</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>停止任务</translation>
    </message>
    <message>
      <source>Work since its last checkpoint is lost.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>上一个检查点之后的进度将会丢失。</translation>
    </message>
    <message>
      <source>Delete this job?</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>删除此任务？</translation>
    </message>
    <message>
      <source>Delete job</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>删除任务</translation>
    </message>
    <message>
      <source>It stops, and the service forgets it. This cannot be undone.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>任务将停止，其记录也会从服务中删除。此操作无法撤销。</translation>
    </message>
    <message>
      <source>Change this job's priority?</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>修改此任务的优先级？</translation>
    </message>
    <message>
      <source>Change priority</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>修改优先级</translation>
    </message>
    <message>
      <source>Stopping {name}</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>正在停止 {name}</translation>
    </message>
    <message>
      <source>Deleting {name}</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>正在删除 {name}</translation>
    </message>
    <message>
      <source>{name} was deleted.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation>已删除 {name}。</translation>
    </message>
    <message>
      <source>Errors</source>
      <extracomment>ui/pages/jobs/diagnosis.py</extracomment>
      <translation>错误列表</translation>
    </message>
    <message>
      <source>Error</source>
      <extracomment>ui/pages/jobs/diagnosis.py</extracomment>
      <translation>错误</translation>
    </message>
    <message>
      <source>Diagnose reads every pod's log and finds the first real error.</source>
      <extracomment>ui/pages/jobs/diagnosis.py</extracomment>
      <translation>“诊断”会读取每个 Pod 的日志，找出首个根因错误。</translation>
    </message>
    <message>
      <source>Cancel</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>取消</translation>
    </message>
    <message>
      <source>Paste a .env block</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>粘贴 .env 内容</translation>
    </message>
    <message>
      <source>Add variables</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>添加变量</translation>
    </message>
    <message>
      <source>Variables</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>变量</translation>
    </message>
    <message>
      <source>Connect to AIHC</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>连接 AIHC</translation>
    </message>
    <message>
      <source>Connect</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>连接</translation>
    </message>
    <message>
      <source>Keep the keys in the system keyring</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>将密钥保存到系统密钥环</translation>
    </message>
    <message>
      <source>Other</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>其他</translation>
    </message>
    <message>
      <source>choose a region, or type a host</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>选择地域，或输入主机名</translation>
    </message>
    <message>
      <source>only for temporary keys</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>仅临时密钥需要</translation>
    </message>
    <message>
      <source>Region</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>地域</translation>
    </message>
    <message>
      <source>Access key</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>Access Key</translation>
    </message>
    <message>
      <source>Secret key</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>Secret Key</translation>
    </message>
    <message>
      <source>Session token</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>会话令牌</translation>
    </message>
    <message>
      <source>No keys were found in the keyring or in {access} and {secret}. Type them here.</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>密钥环以及 {access} 和 {secret} 中均未找到密钥。请在此输入。</translation>
    </message>
    <message>
      <source>Leave the keys empty to use those in {access} and {secret}, or in the keyring.</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>密钥留空时，将使用 {access} 和 {secret} 或密钥环中的密钥。</translation>
    </message>
    <message>
      <source>Forget keys</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation>清除密钥</translation>
    </message>
    <message>
      <source>Your last draft is back. Choose New Job to start afresh.</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>已恢复上次的草稿。如需重新开始，请选择“新建任务”。</translation>
    </message>
    <message>
      <source>The draft {file} cannot be read, and is left as it is.</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>无法读取草稿 {file}，已原样保留。</translation>
    </message>
    <message>
      <source>{name} (copy)</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>{name}（副本）</translation>
    </message>
    <message>
      <source>Rename Draft…</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>重命名草稿…</translation>
    </message>
    <message>
      <source>Duplicate Draft</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>复制草稿</translation>
    </message>
    <message>
      <source>Delete Draft…</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>删除草稿…</translation>
    </message>
    <message>
      <source>Older</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>更早</translation>
    </message>
    <message>
      <source>Rename this draft</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>重命名此草稿</translation>
    </message>
    <message>
      <source>Rename</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Delete this draft?</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>删除此草稿？</translation>
    </message>
    <message>
      <source>Delete draft</source>
      <extracomment>ui/pages/jobs/drafts.py</extracomment>
      <translation>删除草稿</translation>
    </message>
    <message>
      <source>Add role</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>添加角色</translation>
    </message>
    <message>
      <source>Add mount</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>添加挂载</translation>
    </message>
    <message>
      <source>Command</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>命令</translation>
    </message>
    <message>
      <source>Replicas and resources</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>副本与资源</translation>
    </message>
    <message>
      <source>Mounts</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>存储挂载</translation>
    </message>
    <message>
      <source>Fault tolerance</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>容错</translation>
    </message>
    <message>
      <source>Monitoring</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>监控</translation>
    </message>
    <message>
      <source>Scheduling and labels</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>调度与标签</translation>
    </message>
    <message>
      <source>A shell script that every replica runs. $VARIABLES are expanded in the container.</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>每个副本执行的 Shell 脚本。$VARIABLES 会在容器内展开。</translation>
    </message>
    <message>
      <source>Before Ray starts</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>Ray 启动前执行</translation>
    </message>
    <message>
      <source>Ray runtime environment</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>Ray 运行时环境</translation>
    </message>
    <message>
      <source>Submitter retries</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>提交器重试次数</translation>
    </message>
    <message>
      <source>Label</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>标签</translation>
    </message>
    <message>
      <source>key</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>键</translation>
    </message>
    <message>
      <source>Value</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>值</translation>
    </message>
    <message>
      <source>value</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>值</translation>
    </message>
    <message>
      <source>Everyone in the queue, variables included</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>队列内所有人（含环境变量）</translation>
    </message>
    <message>
      <source>Only me</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>仅自己</translation>
    </message>
    <message>
      <source>Use BCCL, Baidu's collective library</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>使用百度集合通信库 BCCL</translation>
    </message>
    <message>
      <source>Visible to</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>可见范围</translation>
    </message>
    <message>
      <source>Keep record for</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>记录保留时长</translation>
    </message>
    <message>
      <source>such as 7d</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>如 7d</translation>
    </message>
    <message>
      <source>Labels</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>标签</translation>
    </message>
    <message>
      <source>Add label</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation>添加标签</translation>
    </message>
    <message>
      <source>Show more ({count:,} hidden)</source>
      <extracomment>ui/pages/jobs/groups.py</extracomment>
      <translation>显示更多（已隐藏 {count:,} 项）</translation>
    </message>
    <message>
      <source>Remove</source>
      <extracomment>ui/pages/jobs/groups.py</extracomment>
      <translation>移除</translation>
    </message>
    <message>
      <source>Follow</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>自动跟随</translation>
    </message>
    <message>
      <source>Log</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>日志</translation>
    </message>
    <message>
      <source>Find</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>查找</translation>
    </message>
    <message>
      <source>Find in the log</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>在日志中查找</translation>
    </message>
    <message>
      <source>Save Whole Log…</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>保存完整日志…</translation>
    </message>
    <message>
      <source>That is not in the last {shown:,} lines. Save the whole log to search the rest.</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>最后 {shown:,} 行中没有找到。请保存完整日志以搜索其余部分。</translation>
    </message>
    <message>
      <source>Save Log</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>保存日志</translation>
    </message>
    <message>
      <source>Saved {count:,} lines as {file}.</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>已将 {count:,} 行保存为 {file}。</translation>
    </message>
    <message>
      <source>The log was not saved. {problem}</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>日志未保存。{problem}</translation>
    </message>
    <message>
      <source>Loading…</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>正在加载…</translation>
    </message>
    <message>
      <source>The job has no pods yet.</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>该任务还没有 Pod。</translation>
    </message>
    <message>
      <source>The pod has logged nothing yet.</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>该 Pod 还没有日志。</translation>
    </message>
    <message>
      <source>Last {shown:,} of {count:,} lines</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>共 {count:,} 行，显示最后 {shown:,} 行</translation>
    </message>
    <message>
      <source>Lines: {count:,}</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation>共 {count:,} 行</translation>
    </message>
    <message>
      <source>Whole run</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>整个运行期间</translation>
    </message>
    <message>
      <source>Last 6 hours</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>最近 6 小时</translation>
    </message>
    <message>
      <source>Last 30 minutes</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>最近 30 分钟</translation>
    </message>
    <message>
      <source>Metric</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>指标</translation>
    </message>
    <message>
      <source>Period</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>时间范围</translation>
    </message>
    <message>
      <source>No samples</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>没有采样数据</translation>
    </message>
    <message>
      <source>The service has none of this metric for the job.</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>服务中没有该任务的这项指标。</translation>
    </message>
    <message>
      <source>Minutes since {time}</source>
      <extracomment>ui/pages/jobs/metrics.py</extracomment>
      <translation>自 {time} 起的分钟数</translation>
    </message>
    <message>
      <source>The job is on no node.</source>
      <extracomment>ui/pages/jobs/nodes.py</extracomment>
      <translation>任务不在任何节点上。</translation>
    </message>
    <message>
      <source>Disk</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>磁盘</translation>
    </message>
    <message>
      <source>Mount at</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>挂载路径</translation>
    </message>
    <message>
      <source>Instance or name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>实例或名称</translation>
    </message>
    <message>
      <source>Source path</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>源路径</translation>
    </message>
    <message>
      <source>CFS instance</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>CFS 实例</translation>
    </message>
    <message>
      <source>CFS mount point</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>CFS 挂载点</translation>
    </message>
    <message>
      <source>host name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>主机名</translation>
    </message>
    <message>
      <source>Version</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>版本</translation>
    </message>
    <message>
      <source>the newest</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>最新版本</translation>
    </message>
    <message>
      <source>Medium</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>介质</translation>
    </message>
    <message>
      <source>Size limit</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>容量上限</translation>
    </message>
    <message>
      <source>Cluster IP</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>集群 IP</translation>
    </message>
    <message>
      <source>Cluster port</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>集群端口</translation>
    </message>
    <message>
      <source>Parent directory</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>父目录</translation>
    </message>
    <message>
      <source>PFS path</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>PFS 路径</translation>
    </message>
    <message>
      <source>Mount targets</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>挂载服务</translation>
    </message>
    <message>
      <source>IDs, with commas</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>多个 ID 用半角逗号分隔</translation>
    </message>
    <message>
      <source>Host mount path</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>主机挂载路径</translation>
    </message>
    <message>
      <source>Other options</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>其他选项</translation>
    </message>
    <message>
      <source>Read only</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>只读</translation>
    </message>
    <message>
      <source>Restart on log patterns</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>日志匹配时重启</translation>
    </message>
    <message>
      <source>one regular expression per line</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>每行一个正则表达式</translation>
    </message>
    <message>
      <source>Recover from faults</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>故障自动恢复</translation>
    </message>
    <message>
      <source>Replace only the failed pod</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>仅替换故障 Pod</translation>
    </message>
    <message>
      <source>Detect hangs</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>卡死检测</translation>
    </message>
    <message>
      <source>Silent log (min)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>日志静默（分钟）</translation>
    </message>
    <message>
      <source>such as 7</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>如 7</translation>
    </message>
    <message>
      <source>Start-up (min)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>启动时限（分钟）</translation>
    </message>
    <message>
      <source>such as 15</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>如 15</translation>
    </message>
    <message>
      <source>Frozen stack (min)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>堆栈停滞（分钟）</translation>
    </message>
    <message>
      <source>such as 3</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>如 3</translation>
    </message>
    <message>
      <source>Retries</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>重试次数</translation>
    </message>
    <message>
      <source>after any failure; up to 3</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>任何失败后均重试，最多 3 次</translation>
    </message>
    <message>
      <source>Retry window (s)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>重试窗口（秒）</translation>
    </message>
    <message>
      <source>Use the nodes of the last run</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>沿用上次运行的节点</translation>
    </message>
    <message>
      <source>Migrate checkpoints</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>迁移检查点</translation>
    </message>
    <message>
      <source>Alarm phones</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>告警电话</translation>
    </message>
    <message>
      <source>numbers, with commas</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>多个号码用半角逗号分隔</translation>
    </message>
    <message>
      <source>Not set</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>未设置</translation>
    </message>
    <message>
      <source>Log folder</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>日志目录</translation>
    </message>
    <message>
      <source>Storage type</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>存储类型</translation>
    </message>
    <message>
      <source>Storage name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>存储名称</translation>
    </message>
    <message>
      <source>Do not add the job's ID to the folder</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>不在目录后追加任务 ID</translation>
    </message>
    <message>
      <source>TensorBoard</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>TensorBoard</translation>
    </message>
    <message>
      <source>Monitoring instance</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>监控实例</translation>
    </message>
    <message>
      <source>Notification rule</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>通知策略</translation>
    </message>
    <message>
      <source>After</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>持续时间</translation>
    </message>
    <message>
      <source>Alert name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>告警名称</translation>
    </message>
    <message>
      <source>Severity</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>告警级别</translation>
    </message>
    <message>
      <source>Description</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>描述</translation>
    </message>
    <message>
      <source>Alert IDs</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>告警 ID</translation>
    </message>
    <message>
      <source>Alerts</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation>告警</translation>
    </message>
    <message>
      <source>Build</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>创建</translation>
    </message>
    <message>
      <source>Watch</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>查看</translation>
    </message>
    <message>
      <source>Account…</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>账号…</translation>
    </message>
    <message>
      <source>New job for {strategy}. Replicas: {replicas}. Cards per replica: {cards:g}.</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>已按 {strategy} 新建任务。副本数：{replicas}。每副本卡数：{cards:g}。</translation>
    </message>
    <message>
      <source>A job is being submitted and may still be created. Close without waiting for the answer?</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>有任务正在提交，仍可能创建成功。不等待响应，直接关闭？</translation>
    </message>
    <message>
      <source>Close</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>正在连接…</translation>
    </message>
    <message>
      <source>Not connected</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>未连接</translation>
    </message>
    <message>
      <source>Connected to {host}</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>已连接到 {host}</translation>
    </message>
    <message>
      <source>Rankscope found no setting of the job to change for this. {advice}</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>Rankscope 在任务中没有找到可针对此问题修改的设置。{advice}</translation>
    </message>
    <message>
      <source>This is a copy of {name}, but not all of it: the Import tab lists what was left out.</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>此任务复制自 {name}，但并不完整：“导入”标签页列出了舍弃的内容。</translation>
    </message>
    <message>
      <source>This is a copy of {name}. The Changes tab shows how it differs.</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>此任务复制自 {name}。“变更”标签页显示两者的差异。</translation>
    </message>
    <message>
      <source>Both jobs write their profile to one folder. Put $AIHC_JOB_NAME in its path.</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>两个任务会把性能数据写入同一目录。请在路径中加入 $AIHC_JOB_NAME。</translation>
    </message>
    <message>
      <source>The settings folder cannot be written, so drafts last only until Rankscope closes. {problem}</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation>设置目录不可写，草稿只能保留到 Rankscope 关闭。{problem}</translation>
    </message>
    <message>
      <source>Looking for the profile of {name}</source>
      <extracomment>ui/pages/jobs/profiles.py</extracomment>
      <translation>正在查找 {name} 的性能数据</translation>
    </message>
    <message>
      <source>Choose the profile of {name}</source>
      <extracomment>ui/pages/jobs/profiles.py</extracomment>
      <translation>选择 {name} 的性能数据</translation>
    </message>
    <message>
      <source>Where is {path} on this computer? A folder above it will do.</source>
      <extracomment>ui/pages/jobs/profiles.py</extracomment>
      <translation>{path} 在本机的什么位置？选择其上级目录也可以。</translation>
    </message>
    <message>
      <source>Flight recorder, to diagnose a hang</source>
      <extracomment>ui/pages/jobs/recorder_check.py</extracomment>
      <translation>Flight Recorder，用于诊断卡死</translation>
    </message>
    <message>
      <source>Mount shared storage and tick this again, or the dumps are lost with the pods.</source>
      <extracomment>ui/pages/jobs/recorder_check.py</extracomment>
      <translation>请挂载共享存储后重新勾选，否则转储文件会随 Pod 一起丢失。</translation>
    </message>
    <message>
      <source>Sets the variables that make each rank dump its last operations on a timeout.</source>
      <extracomment>ui/pages/jobs/recorder_check.py</extracomment>
      <translation>设置环境变量，使每个 Rank 在超时时转储最后的操作。</translation>
    </message>
    <message>
      <source>not set</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>未设置</translation>
    </message>
    <message>
      <source>Paste .env…</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>粘贴 .env…</translation>
    </message>
    <message>
      <source>Registry password</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>镜像仓库密码</translation>
    </message>
    <message>
      <source>password, never saved</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>密码，不会保存</translation>
    </message>
    <message>
      <source>Default: the host's with RDMA</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>默认：开启 RDMA 时用主机网络</translation>
    </message>
    <message>
      <source>Host network</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>主机网络</translation>
    </message>
    <message>
      <source>Container</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>容器网络</translation>
    </message>
    <message>
      <source>registry/name:tag</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>仓库/名称:标签</translation>
    </message>
    <message>
      <source>Private registry</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>私有镜像仓库</translation>
    </message>
    <message>
      <source>user name</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>用户名</translation>
    </message>
    <message>
      <source>Pods, not cards. PyTorch's master counts as one.</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>指 Pod 数，而不是卡数。PyTorch 的 Master 也算一个。</translation>
    </message>
    <message>
      <source>Cards per replica</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>每副本卡数</translation>
    </message>
    <message>
      <source>Add accelerator</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>添加加速卡</translation>
    </message>
    <message>
      <source>CPU</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>CPU</translation>
    </message>
    <message>
      <source>cores per replica</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>核/副本</translation>
    </message>
    <message>
      <source>GB per replica</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>GB/副本</translation>
    </message>
    <message>
      <source>Shared memory</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>共享内存</translation>
    </message>
    <message>
      <source>RDMA between replicas</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>副本间启用 RDMA</translation>
    </message>
    <message>
      <source>Network</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>网络</translation>
    </message>
    <message>
      <source>Role's command</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>角色命令</translation>
    </message>
    <message>
      <source>Environment</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>环境变量</translation>
    </message>
    <message>
      <source>Add variable</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>添加变量</translation>
    </message>
    <message>
      <source>{accelerator} (in this queue)</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>{accelerator}（此队列可用）</translation>
    </message>
    <message>
      <source>Accelerator</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>加速卡</translation>
    </message>
    <message>
      <source>Choose one, or type any resource name.</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>请选择，或输入任意资源名称。</translation>
    </message>
    <message>
      <source>Variable</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>变量</translation>
    </message>
    <message>
      <source>NAME</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation>变量名</translation>
    </message>
    <message>
      <source>Connecting to AIHC</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation>正在连接 AIHC</translation>
    </message>
    <message>
      <source>Some pools could not be listed. {problem}</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation>部分资源池无法列出。{problem}</translation>
    </message>
    <message>
      <source>This computer has no keyring, so the keys last until Rankscope closes.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation>本机没有密钥环，密钥只保留到 Rankscope 关闭为止。</translation>
    </message>
    <message>
      <source>The service does not list this pool for this account.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation>服务未在此账号下列出该资源池。</translation>
    </message>
    <message>
      <source>The pool does not list the queue {queue}.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation>资源池中没有队列 {queue}。</translation>
    </message>
    <message>
      <source>The queues could not be listed. {problem}</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation>无法列出队列。{problem}</translation>
    </message>
    <message>
      <source>The keys are forgotten. Any in the environment remain there.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation>密钥已清除。环境变量中的密钥不受影响。</translation>
    </message>
    <message>
      <source>Could not be read</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>无法读取</translation>
    </message>
    <message>
      <source>Left out</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>已舍弃</translation>
    </message>
    <message>
      <source>Converted</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>已转换</translation>
    </message>
    <message>
      <source>Not in use</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>未启用</translation>
    </message>
    <message>
      <source>Request body</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>请求体</translation>
    </message>
    <message>
      <source>Import report</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>导入报告</translation>
    </message>
    <message>
      <source>Changes</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>变更</translation>
    </message>
    <message>
      <source>Problems</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>问题</translation>
    </message>
    <message>
      <source>Request</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>请求</translation>
    </message>
    <message>
      <source>Import</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>导入</translation>
    </message>
    <message>
      <source>Problems ({count})</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>问题（{count}）</translation>
    </message>
    <message>
      <source>Compared with {origin}</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>与 {origin} 对比</translation>
    </message>
    <message>
      <source>Nothing has changed.</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>没有变更。</translation>
    </message>
    <message>
      <source>No problems found.</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation>未发现问题。</translation>
    </message>
    <message>
      <source>Job files (*.json *.yaml *.yml);;All files (*)</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>任务文件 (*.json *.yaml *.yml);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Open Job</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>打开任务</translation>
    </message>
    <message>
      <source>the clipboard</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>剪贴板</translation>
    </message>
    <message>
      <source>Clipboard</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>剪贴板</translation>
    </message>
    <message>
      <source>Opened {source}.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>已打开：{source}。</translation>
    </message>
    <message>
      <source>It holds {count} jobs; choose one in the toolbar.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>其中有 {count} 个任务，请在工具栏中选择。</translation>
    </message>
    <message>
      <source>Left out: {keys}. The Import tab says why.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>已舍弃：{keys}。原因见“导入”标签页。</translation>
    </message>
    <message>
      <source>Save Job</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>保存任务</translation>
    </message>
    <message>
      <source>Export Request Body</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>导出请求体</translation>
    </message>
    <message>
      <source>Export Python Script</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>导出 Python 脚本</translation>
    </message>
    <message>
      <source>Copied.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>已复制。</translation>
    </message>
    <message>
      <source>Saved {file}.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>已保存 {file}。</translation>
    </message>
    <message>
      <source>Passwords and tokens were left out.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation>已略去密码和令牌。</translation>
    </message>
    <message>
      <source>Submit this job?</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>提交此任务？</translation>
    </message>
    <message>
      <source>Submit</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>提交</translation>
    </message>
    <message>
      <source>Look again</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>重新查找</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>关闭</translation>
    </message>
    <message>
      <source>The form shows {count} more.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>另有 {count} 项见表单。</translation>
    </message>
    <message>
      <source>You have already submitted this very job, as {id}.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>完全相同的任务已提交过，ID 为 {id}。</translation>
    </message>
    <message>
      <source>The last submission of {name} may have created a job. Submitting could start a second one.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>上次提交 {name} 时可能已创建任务，再次提交可能会启动第二个。</translation>
    </message>
    <message>
      <source>Submitting {name}…</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>正在提交 {name}…</translation>
    </message>
    <message>
      <source>Connect to {endpoint} first.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation>请先连接 {endpoint}。</translation>
    </message>
    <message>
      <source>fully managed</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation>全托管</translation>
    </message>
    <message>
      <source>self-managed</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation>自运维</translation>
    </message>
    <message>
      <source>{queue} (closed)</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation>{queue}（已关闭）</translation>
    </message>
    <message>
      <source>connect to choose, or type its ID</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation>连接后选择，或输入其 ID</translation>
    </message>
    <message>
      <source>The ID of a self-managed pool (cce-…), or aihc-serverless for any fully managed one.</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation>自运维资源池填其 ID（cce-…）；全托管资源池一律填 aihc-serverless。</translation>
    </message>
    <message>
      <source>The queue's name in a self-managed pool; its ID (aihcq-…) in a fully managed one.</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation>自运维资源池填队列名称；全托管资源池填队列 ID（aihcq-…）。</translation>
    </message>
    <message>
      <source>all queues</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>所有队列</translation>
    </message>
    <message>
      <source>Any state</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>所有状态</translation>
    </message>
    <message>
      <source>Newer jobs</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>较新的任务</translation>
    </message>
    <message>
      <source>Older jobs</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>较早的任务</translation>
    </message>
    <message>
      <source>Jobs</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>任务</translation>
    </message>
    <message>
      <source>Connect to AIHC to list the jobs of a queue.</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>连接 AIHC 后可列出队列中的任务。</translation>
    </message>
    <message>
      <source>Choose a pool</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>请选择资源池</translation>
    </message>
    <message>
      <source>Choose a queue</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>请选择队列</translation>
    </message>
    <message>
      <source>A fully managed pool lists its jobs by queue.</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>全托管资源池按队列列出任务。</translation>
    </message>
    <message>
      <source>None matches the filter.</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>没有符合筛选条件的任务。</translation>
    </message>
    <message>
      <source>The jobs could not be listed</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>无法列出任务</translation>
    </message>
    <message>
      <source>{first}–{last} of {total}</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation>第 {first}–{last} 项，共 {total} 项</translation>
    </message>
    <message>
      <source>Time into the capture (ms)</source>
      <extracomment>ui/pages/memory/levels.py</extracomment>
      <translation>采集时间 (ms)</translation>
    </message>
    <message>
      <source>Memory ({unit})</source>
      <extracomment>ui/pages/memory/levels.py</extracomment>
      <translation>内存 ({unit})</translation>
    </message>
    <message>
      <source>Click to see what is alive here</source>
      <extracomment>ui/pages/memory/levels.py</extracomment>
      <translation>单击查看此刻的内存构成</translation>
    </message>
    <message>
      <source>Allocated</source>
      <extracomment>ui/pages/memory/levels.py</extracomment>
      <translation>已分配</translation>
    </message>
    <message>
      <source>Reserved</source>
      <extracomment>ui/pages/memory/levels.py</extracomment>
      <translation>已预留</translation>
    </message>
    <message>
      <source>Back to the Peak</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>回到峰值</translation>
    </message>
    <message>
      <source>Try Again</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>重试</translation>
    </message>
    <message>
      <source>What Holds It</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>内存构成</translation>
    </message>
    <message>
      <source>Peaks by Rank</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>各 Rank 峰值</translation>
    </message>
    <message>
      <source>Peaks by Stage</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>各阶段峰值</translation>
    </message>
    <message>
      <source>Peaks by Step</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>各迭代峰值</translation>
    </message>
    <message>
      <source>Growth</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>增长</translation>
    </message>
    <message>
      <source>Components</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>组件</translation>
    </message>
    <message>
      <source>Unused is what a pool reserved beyond its peak: cache and fragmentation.</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>未使用指内存池预留量超出分配峰值的部分，即缓存和碎片。</translation>
    </message>
    <message>
      <source>The most that any rank of each pipeline stage held.</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>每个流水线阶段中各 Rank 的最高占用。</translation>
    </message>
    <message>
      <source>The framework's pool of this rank.</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>此 Rank 的框架内存池。</translation>
    </message>
    <message>
      <source>This rank's peaks. Click a name above the chart to draw its curve.</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>此 Rank 的各项峰值。单击图表上方的名称可显示其曲线。</translation>
    </message>
    <message>
      <source>The memory is not read yet</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>内存记录尚未读取</translation>
    </message>
    <message>
      <source>This profile has no memory records</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>此性能数据没有内存记录</translation>
    </message>
    <message>
      <source>Show Rank {rank}</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>查看 Rank {rank}</translation>
    </message>
    <message>
      <source>Reading the memory of rank {rank}…</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>正在读取 Rank {rank} 的内存记录…</translation>
    </message>
    <message>
      <source>The memory records could not be read</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>无法读取内存记录</translation>
    </message>
    <message>
      <source>Reading the memory was cancelled</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>已取消读取内存记录</translation>
    </message>
    <message>
      <source>{path} has been moved or changed since it was opened.</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>{path} 在打开后已被移动或更改。</translation>
    </message>
    <message>
      <source>Rank {rank} allocated nothing in this step</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>Rank {rank} 在此迭代中没有分配内存</translation>
    </message>
    <message>
      <source>Rank {rank} has no memory records</source>
      <extracomment>ui/pages/memory/page.py</extracomment>
      <translation>Rank {rank} 没有内存记录</translation>
    </message>
    <message>
      <source>Reserved but unused</source>
      <extracomment>ui/pages/memory/panels.py</extracomment>
      <translation>已预留未使用</translation>
    </message>
    <message>
      <source>Peak ({unit})</source>
      <extracomment>ui/pages/memory/panels.py</extracomment>
      <translation>峰值 ({unit})</translation>
    </message>
    <message>
      <source>There is no advice on single operators</source>
      <extracomment>ui/pages/operators/advice.py</extracomment>
      <translation>没有针对单个算子的建议</translation>
    </message>
    <message>
      <source>Regains up to {share} of step time</source>
      <extracomment>ui/pages/operators/advice.py</extracomment>
      <translation>最多可节省 {share} 的迭代耗时</translation>
    </message>
    <message>
      <source>Most to gain in</source>
      <extracomment>ui/pages/operators/advice.py</extracomment>
      <translation>收益最大的算子</translation>
    </message>
    <message>
      <source>Show the chosen call in the Timeline. A double click does the same.</source>
      <extracomment>ui/pages/operators/browser.py</extracomment>
      <translation>在时间线中查看所选调用。也可以双击。</translation>
    </message>
    <message>
      <source>No operator matches the search.</source>
      <extracomment>ui/pages/operators/browser.py</extracomment>
      <translation>没有匹配的算子。</translation>
    </message>
    <message>
      <source>Calls of {operator}: {count:,}</source>
      <extracomment>ui/pages/operators/browser.py</extracomment>
      <translation>{operator} 的调用：{count:,} 次</translation>
    </message>
    <message>
      <source>Calls of {operator}: the longest {listed:,} of {count:,}</source>
      <extracomment>ui/pages/operators/browser.py</extracomment>
      <translation>{operator} 的调用：共 {count:,} 次，列出最长的 {listed:,} 次</translation>
    </message>
    <message>
      <source>Layer</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>层</translation>
    </message>
    <message>
      <source>Columns</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>列</translation>
    </message>
    <message>
      <source>This profile shows no expert load</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>这份性能数据看不出专家负载</translation>
    </message>
    <message>
      <source>Load is the rows of each rank's grouped matrix multiplications, over the mean of its expert group.</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>负载是各 Rank 分组矩阵乘的行数与其专家通信域平均值之比。</translation>
    </message>
    <message>
      <source>Load is what each rank sends back after its experts ran, over the mean of its expert group.</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>负载是各 Rank 在专家计算后发回的数据量与其专家通信域平均值之比。</translation>
    </message>
    <message>
      <source>Layers count from 0 in each pipeline stage.</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>每个流水线阶段的层都从 0 开始编号。</translation>
    </message>
    <message>
      <source>The loads do not tell the layers apart, so a column is one pass through the experts, in order.</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>无法根据负载区分各层，因此每一列按顺序表示一次专家计算。</translation>
    </message>
    <message>
      <source>Pass</source>
      <extracomment>ui/pages/operators/experts.py</extracomment>
      <translation>次序</translation>
    </message>
    <message>
      <source>Totals</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>汇总</translation>
    </message>
    <message>
      <source>Against Peers</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>对比同类 Rank</translation>
    </message>
    <message>
      <source>Against Baseline</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>对比基线</translation>
    </message>
    <message>
      <source>FLOP/s and MFU</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>FLOP/s 与 MFU</translation>
    </message>
    <message>
      <source>Advice</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>建议</translation>
    </message>
    <message>
      <source>Expert Load</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>专家负载</translation>
    </message>
    <message>
      <source>Kernel name</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>Kernel 名称</translation>
    </message>
    <message>
      <source>Type and shapes</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>类型与 Shape</translation>
    </message>
    <message>
      <source>Launching operator</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>下发算子</translation>
    </message>
    <message>
      <source>All, or such as 0-3, 8</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>全部，或如 0-3, 8</translation>
    </message>
    <message>
      <source>Search operators</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>搜索算子</translation>
    </message>
    <message>
      <source>Baseline step</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>基线迭代</translation>
    </message>
    <message>
      <source>Group by</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>分组方式</translation>
    </message>
    <message>
      <source>See which operators</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>查看是哪些算子</translation>
    </message>
    <message>
      <source>The kernels are not read yet</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>Kernel 尚未读取</translation>
    </message>
    <message>
      <source>This profile has no kernels</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>这份性能数据没有 Kernel</translation>
    </message>
    <message>
      <source>This profile has ranks {ranks}</source>
      <extracomment>ui/pages/operators/page.py</extracomment>
      <translation>这份性能数据包含 Rank {ranks}</translation>
    </message>
    <message>
      <source>FLOP per byte</source>
      <extracomment>ui/pages/operators/rates.py</extracomment>
      <translation>每字节 FLOP</translation>
    </message>
    <message>
      <source>These ranks and steps have no kernels</source>
      <extracomment>ui/pages/operators/rates.py</extracomment>
      <translation>这些 Rank 和迭代没有 Kernel</translation>
    </message>
    <message>
      <source>FLOP/s need the operators' shapes</source>
      <extracomment>ui/pages/operators/rates.py</extracomment>
      <translation>计算 FLOP/s 需要算子的 Shape</translation>
    </message>
    <message>
      <source>FLOP are counted for matrix multiplication and attention, and these kernels have neither.</source>
      <extracomment>ui/pages/operators/rates.py</extracomment>
      <translation>只统计矩阵乘和注意力的 FLOP，而这些 Kernel 中两者都没有。</translation>
    </message>
    <message>
      <source>No operator here has a FLOP count</source>
      <extracomment>ui/pages/operators/rates.py</extracomment>
      <translation>这些算子都无法统计 FLOP</translation>
    </message>
    <message>
      <source>{share} of what memory allows</source>
      <extracomment>ui/pages/operators/rates.py</extracomment>
      <translation>内存带宽上限的 {share}</translation>
    </message>
    <message>
      <source>These are kernel names. Types and shapes are still being read.</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>当前显示 Kernel 名称，类型和 Shape 仍在读取。</translation>
    </message>
    <message>
      <source>This needs the kernels of the rank and of another rank of the same pipeline stage.</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>需要该 Rank 以及同一流水线阶段另一个 Rank 的 Kernel。</translation>
    </message>
    <message>
      <source>There is no peer to compare with</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>没有可对比的同类 Rank</translation>
    </message>
    <message>
      <source>Rank {rank} is shown as the likeliest to be slow. Enter one rank above to see another.</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>当前显示最可能是慢卡的 Rank {rank}。在上方输入一个 Rank 可查看其他 Rank。</translation>
    </message>
    <message>
      <source>Open the profile from before your change, and set it as the baseline in the Data Manager.</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>打开改动之前的性能数据，并在数据管理器中将其设为基线。</translation>
    </message>
    <message>
      <source>There is no baseline</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>尚未设置基线</translation>
    </message>
    <message>
      <source>There is nothing to compare</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>没有可对比的内容</translation>
    </message>
    <message>
      <source>Only one profile has types, so names are compared.</source>
      <extracomment>ui/pages/operators/tables.py</extracomment>
      <translation>只有一份性能数据有算子类型，因此按名称对比。</translation>
    </message>
    <message>
      <source>Reading operators…</source>
      <extracomment>ui/pages/operators/view.py</extracomment>
      <translation>正在读取算子…</translation>
    </message>
    <message>
      <source>The operators could not be read</source>
      <extracomment>ui/pages/operators/view.py</extracomment>
      <translation>无法读取算子</translation>
    </message>
    <message>
      <source>Reading the operators was cancelled</source>
      <extracomment>ui/pages/operators/view.py</extracomment>
      <translation>已取消读取算子</translation>
    </message>
    <message>
      <source>No profile is open</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation>未打开性能数据</translation>
    </message>
    <message>
      <source>Drop a cluster profile on the window, or use File &gt; Open.</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation>请将集群性能数据拖放到窗口中，或从“文件”菜单打开。</translation>
    </message>
    <message>
      <source>These are the dumps or logs of a hung job, and the Summary shows all that they hold.</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation>这是卡死任务的转储文件或日志，其全部内容都显示在概览页。</translation>
    </message>
    <message>
      <source>This page needs a profile</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation>此页面需要性能数据</translation>
    </message>
    <message>
      <source>{name} was not opened</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation>未能打开 {name}</translation>
    </message>
    <message>
      <source>Loading {name}…</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation>正在加载 {name}…</translation>
    </message>
    <message>
      <source>Summary</source>
      <extracomment>ui/pages/registry.py</extracomment>
      <translation>概览</translation>
    </message>
    <message>
      <source>Slow Ranks</source>
      <extracomment>ui/pages/registry.py</extracomment>
      <translation>慢卡</translation>
    </message>
    <message>
      <source>Timeline</source>
      <extracomment>ui/pages/registry.py</extracomment>
      <translation>时间线</translation>
    </message>
    <message>
      <source>Strategy</source>
      <extracomment>ui/pages/registry.py</extracomment>
      <translation>并行策略</translation>
    </message>
    <message>
      <source>Schedulers</source>
      <extracomment>ui/pages/registry.py</extracomment>
      <translation>调度器</translation>
    </message>
    <message>
      <source>Instance pool</source>
      <extracomment>ui/pages/schedulers/diagrams.py</extracomment>
      <translation>实例池</translation>
    </message>
    <message>
      <source>Waves</source>
      <extracomment>ui/pages/schedulers/diagrams.py</extracomment>
      <translation>波次</translation>
    </message>
    <message>
      <source>{busy:,} of {slots:,} slots busy</source>
      <extracomment>ui/pages/schedulers/diagrams.py</extracomment>
      <translation>{slots:,} 个槽位，{busy:,} 个占用中</translation>
    </message>
    <message>
      <source>Replay</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>回放</translation>
    </message>
    <message>
      <source>To the End</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>跳到末尾</translation>
    </message>
    <message>
      <source>Time in the run</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>运行中的时刻</translation>
    </message>
    <message>
      <source>Speed</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>速度</translation>
    </message>
    <message>
      <source>Open Events…</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>打开事件文件…</translation>
    </message>
    <message>
      <source>Open or drop a file of events to follow its run, or to replay it. Write one with “rankscope run PLAN --events FILE”, or give a scheduler listener=EventFile(FILE).</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>请打开或拖入事件文件，以跟踪或回放其运行过程。可用“rankscope run PLAN --events FILE”生成，或为调度器传入 listener=EventFile(FILE)。</translation>
    </message>
    <message>
      <source>Pause</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Play</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>播放</translation>
    </message>
    <message>
      <source>{seconds:,.2f} of {length:,.2f} s</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>{seconds:,.2f} / {length:,.2f} 秒</translation>
    </message>
    <message>
      <source>Task</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>任务</translation>
    </message>
    <message>
      <source>Wave</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>波次</translation>
    </message>
    <message>
      <source>Worker</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>Worker</translation>
    </message>
    <message>
      <source>Start (s)</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>开始 (s)</translation>
    </message>
    <message>
      <source>Time (s)</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>时间 (s)</translation>
    </message>
    <message>
      <source>Sync (s)</source>
      <extracomment>ui/pages/schedulers/events_tab.py</extracomment>
      <translation>同步 (s)</translation>
    </message>
    <message>
      <source>App's Work</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation>内部任务</translation>
    </message>
    <message>
      <source>Run a Plan</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation>运行计划</translation>
    </message>
    <message>
      <source>Quantization Plan</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation>量化计划</translation>
    </message>
    <message>
      <source>Size a Serving Pool</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation>推理实例池规划</translation>
    </message>
    <message>
      <source>Follow a Run</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation>跟踪运行</translation>
    </message>
    <message>
      <source>A plan is running. Stop its tasks? You can resume it later.</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation>有计划正在运行。要停止其任务吗？之后可以续跑。</translation>
    </message>
    <message>
      <source>Stop the Plan</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation>停止计划</translation>
    </message>
    <message>
      <source>Open Plan…</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>打开计划…</translation>
    </message>
    <message>
      <source>Example</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>示例</translation>
    </message>
    <message>
      <source>such as 0-3</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>如 0-3</translation>
    </message>
    <message>
      <source>Run</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>运行</translation>
    </message>
    <message>
      <source>Resume</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>续跑</translation>
    </message>
    <message>
      <source>Skip what the last run finished, and go on from there.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>跳过上次已完成的任务，从中断处继续。</translation>
    </message>
    <message>
      <source>Rehearse</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>演练</translation>
    </message>
    <message>
      <source>Schedule pauses in place of the commands.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>以暂停代替命令进行调度。</translation>
    </message>
    <message>
      <source>Stop</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>停止</translation>
    </message>
    <message>
      <source>Keep going</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>失败后继续</translation>
    </message>
    <message>
      <source>After a failure, run whatever does not depend on it.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>某个任务失败后，继续运行不依赖它的任务。</translation>
    </message>
    <message>
      <source>Open Log Folder</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>打开日志文件夹</translation>
    </message>
    <message>
      <source>Card IDs</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>卡号</translation>
    </message>
    <message>
      <source>Open or drop a YAML or JSON plan. Opening it runs nothing.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>请打开或拖入 YAML 或 JSON 计划。打开时不会运行任何命令。</translation>
    </message>
    <message>
      <source>Stop the running plan before opening another.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>请先停止正在运行的计划，再打开其他计划。</translation>
    </message>
    <message>
      <source>Plan</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>计划</translation>
    </message>
    <message>
      <source>{name}: {tasks:,} tasks in {waves:,} waves. Nothing runs until you press Run; check the commands below.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>{name}：{tasks:,} 个任务，分 {waves:,} 个波次。点击“运行”前不会执行任何命令；请先检查下方的命令。</translation>
    </message>
    <message>
      <source>{name}: {tasks:,} tasks in {waves:,} waves. An earlier run finished {done:,}; Resume skips those.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>{name}：{tasks:,} 个任务，分 {waves:,} 个波次。此前已完成 {done:,} 个，“续跑”会跳过它们。</translation>
    </message>
    <message>
      <source>The file had changed, so nothing ran. This is the new plan; check it.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>文件已变更，因此未运行。这是新的计划，请检查。</translation>
    </message>
    <message>
      <source>Exit status</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>退出码</translation>
    </message>
    <message>
      <source>Log of {task}</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>{task} 的日志</translation>
    </message>
    <message>
      <source>Rehearsal: simulated pauses stand in for the commands, and no card is used.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>演练：以模拟的暂停代替命令，不占用任何卡。</translation>
    </message>
    <message>
      <source>Stopping every process…</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>正在停止所有进程…</translation>
    </message>
    <message>
      <source>Running {name}…</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>正在运行 {name}…</translation>
    </message>
    <message>
      <source>{name}: every task is done.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>{name}：所有任务均已完成。</translation>
    </message>
    <message>
      <source>{task} failed: {cause}. Later waves did not start; Resume goes on from here.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>{task} 失败：{cause}。后续波次未启动；可点击“续跑”从此处继续。</translation>
    </message>
    <message>
      <source>{task} failed: {cause}. What depends on it did not start; Resume goes on from here.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>{task} 失败：{cause}。依赖它的任务未启动；“续跑”会从此处继续。</translation>
    </message>
    <message>
      <source>Stopped. Resume goes on from here.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation>已停止。可点击“续跑”从此处继续。</translation>
    </message>
    <message>
      <source>Restart</source>
      <extracomment>ui/pages/schedulers/playback.py</extracomment>
      <translation>重播</translation>
    </message>
    <message>
      <source>Simulated time {seconds:,.2f} s, {arrived:,} of {requests:,} requests</source>
      <extracomment>ui/pages/schedulers/playback.py</extracomment>
      <translation>模拟时间 {seconds:,.2f} s，请求 {arrived:,} / {requests:,}</translation>
    </message>
    <message>
      <source>Card {card}</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation>卡 {card}</translation>
    </message>
    <message>
      <source>No cards yet</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation>暂无卡</translation>
    </message>
    <message>
      <source>idle</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation>空闲</translation>
    </message>
    <message>
      <source>Waiting: {count:,}</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation>等待中：{count:,}</translation>
    </message>
    <message>
      <source>Requests</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation>请求数</translation>
    </message>
    <message>
      <source>{count:,} more</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation>另有 {count:,} 个</translation>
    </message>
    <message>
      <source>first come, first served</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation>先到先得</translation>
    </message>
    <message>
      <source>Linear weights</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>线性层权重</translation>
    </message>
    <message>
      <source>Flex smoothing</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>Flex 平滑</translation>
    </message>
    <message>
      <source>Experts divided among the workers</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>专家分摊到各 Worker</translation>
    </message>
    <message>
      <source>Your own program. {layer} and {modules} are filled in for each task.</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>填写自己的程序。每个任务的 {layer} 和 {modules} 会自动填入。</translation>
    </message>
    <message>
      <source>Save Plan…</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>保存计划…</translation>
    </message>
    <message>
      <source>Workers</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>Worker 数</translation>
    </message>
    <message>
      <source>Speed-up (×)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>加速比 (×)</translation>
    </message>
    <message>
      <source>Shared queue</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>共享队列</translation>
    </message>
    <message>
      <source>Round-robin</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>轮询</translation>
    </message>
    <message>
      <source>Open Model…</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>打开模型…</translation>
    </message>
    <message>
      <source>Flow</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>流程</translation>
    </message>
    <message>
      <source>Expected speed-up, if time follows the number of weights and syncing is free</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>预期加速比（假设耗时与权重数量成正比，且同步没有开销）</translation>
    </message>
    <message>
      <source>Save Plan</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>保存计划</translation>
    </message>
    <message>
      <source>Model config or safetensors index</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>模型配置或 safetensors 索引</translation>
    </message>
    <message>
      <source>{name}: {tasks:,} tasks in {waves:,} waves. Estimated speed-up on {workers} workers: {speedup:.1f}×.</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>{name}：{tasks:,} 个任务，分 {waves:,} 个波次。{workers} 个 Worker 的预计加速比：{speedup:.1f}×。</translation>
    </message>
    <message>
      <source>Shared queue (×)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>共享队列 (×)</translation>
    </message>
    <message>
      <source>Round-robin (×)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>轮询 (×)</translation>
    </message>
    <message>
      <source>Efficiency (%)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>效率 (%)</translation>
    </message>
    <message>
      <source>Workers: {workers}
Shared queue: {shared_queue:.2f}×
Round-robin: {round_robin:.2f}×</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation>Worker 数：{workers}
共享队列：{shared_queue:.2f}×
轮询：{round_robin:.2f}×</translation>
    </message>
    <message>
      <source>Largest</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>批上限</translation>
    </message>
    <message>
      <source>Preferred</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>首选大小</translation>
    </message>
    <message>
      <source>Delay</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>延迟</translation>
    </message>
    <message>
      <source>Input token</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>每输入 Token</translation>
    </message>
    <message>
      <source>Output token</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>每输出 Token</translation>
    </message>
    <message>
      <source>Slots per card</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>每卡槽位数</translation>
    </message>
    <message>
      <source>Callers</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>调用线程数</translation>
    </message>
    <message>
      <source>Slots per job</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>每作业槽位数</translation>
    </message>
    <message>
      <source>Batches</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>批处理</translation>
    </message>
    <message>
      <source>Extra row</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>每行增量</translation>
    </message>
    <message>
      <source>Load</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>负载</translation>
    </message>
    <message>
      <source>Rate</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>速率</translation>
    </message>
    <message>
      <source>Load factor</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>负载倍数</translation>
    </message>
    <message>
      <source>Service</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>服务时间</translation>
    </message>
    <message>
      <source>Per request</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>每请求</translation>
    </message>
    <message>
      <source>Sharing a card</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>同卡争用</translation>
    </message>
    <message>
      <source>The count in instance_group: threads that borrow slots for a batch.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>即 instance_group 中的 count：为每个批次借用槽位的线程数。</translation>
    </message>
    <message>
      <source>instance_exec_blocks: the slots that share the rows of a batch.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>instance_exec_blocks：分担同一批次各行的槽位数。</translation>
    </message>
    <message>
      <source>Slots share their card's cores. A job takes this much longer for each other busy slot on its card. The starting value is a guess: measure your model.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>同一张卡上的槽位共用核心。卡上每多一个占用中的槽位，作业耗时就增加此比例。初始值只是估计，请实测自己的模型。</translation>
    </message>
    <message>
      <source>Dynamic</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>动态</translation>
    </message>
    <message>
      <source>A batch takes its longest request's time, plus this share of the time of each other request. The starting value is a guess: measure your model.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>一个批次的耗时等于其中最长请求的耗时，再加上其余每个请求耗时的此比例。初始值只是估计，请实测自己的模型。</translation>
    </message>
    <message>
      <source>Replay the trace at this many times its own rate.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>以原速率的此倍数回放 Trace。</translation>
    </message>
    <message>
      <source>Preferred sizes are whole numbers, such as 4, 8.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>首选批大小应为整数，如 4, 8。</translation>
    </message>
    <message>
      <source>As given</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>按给定值</translation>
    </message>
    <message>
      <source>Exponential</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>指数分布</translation>
    </message>
    <message>
      <source>From the trace</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation>取自 Trace</translation>
    </message>
    <message>
      <source>Find the Smallest Pool</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>查找最小实例池</translation>
    </message>
    <message>
      <source>Use This Pool</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>使用此实例池</translation>
    </message>
    <message>
      <source>Save Config…</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>保存配置…</translation>
    </message>
    <message>
      <source>Open Config…</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>打开配置…</translation>
    </message>
    <message>
      <source>Open Trace…</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>打开 Trace…</translation>
    </message>
    <message>
      <source>Simulated</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>模拟</translation>
    </message>
    <message>
      <source>Most cards</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>卡数上限</translation>
    </message>
    <message>
      <source>Most slots per card</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>每卡槽位上限</translation>
    </message>
    <message>
      <source>Target p99</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>目标 p99</translation>
    </message>
    <message>
      <source>Save Config</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>保存配置</translation>
    </message>
    <message>
      <source>Triton model config</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>Triton 模型配置</translation>
    </message>
    <message>
      <source>Request trace</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>请求 Trace</translation>
    </message>
    <message>
      <source>Simulated on {pool}: {figures}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>按 {pool}模拟：{figures}。</translation>
    </message>
    <message>
      <source>In simulation, the smallest pool that meets the target is {pool}: {figures}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>模拟中，达到目标的最小实例池为 {pool}：{figures}。</translation>
    </message>
    <message>
      <source>In simulation, no pool of this sweep meets the target. The closest is {pool}: {figures}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>模拟中，本次搜索的实例池均未达到目标。最接近的是 {pool}：{figures}。</translation>
    </message>
    <message>
      <source>More cards cannot help: the service times alone have a p99 of {time}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>增加卡数也无济于事：仅服务时间的 p99 就有 {time}。</translation>
    </message>
    <message>
      <source>The config runs on every card without saying how many there are. Set Cards.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>该配置会使用所有卡，但未说明卡的数量。请设置“卡数”。</translation>
    </message>
    <message>
      <source>The trace has no service times. The figures are only as good as those that you give above.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation>Trace 不含服务时间，结果的准确性取决于上方填写的数值。</translation>
    </message>
    <message>
      <source>p50 {p50}, p99 {p99}, utilisation {utilisation}, mean batch {batch:.1f}, rejected {rejected:,}</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>p50 {p50}，p99 {p99}，利用率 {utilisation}，平均批大小 {batch:.1f}，拒绝 {rejected:,} 个</translation>
    </message>
    <message>
      <source>{cards} × {slots} (cards × slots)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>{cards} × {slots}（卡 × 槽位）</translation>
    </message>
    <message>
      <source>Target</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>目标</translation>
    </message>
    <message>
      <source>Simulated p50 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>模拟 p50 (ms)</translation>
    </message>
    <message>
      <source>Simulated p99 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>模拟 p99 (ms)</translation>
    </message>
    <message>
      <source>Simulated utilisation (%)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>模拟利用率 (%)</translation>
    </message>
    <message>
      <source>A line for each number of slots per card; a ring marks the smallest pool that meets the target. Click a point, or double-click a row, to use that pool.</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>每条线对应一种每卡槽位数；圆圈标出达到目标的最小实例池。单击数据点或双击表格行可使用该实例池。</translation>
    </message>
    <message>
      <source>p50 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>p50 (ms)</translation>
    </message>
    <message>
      <source>p99 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>p99 (ms)</translation>
    </message>
    <message>
      <source>Utilisation (%)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>利用率 (%)</translation>
    </message>
    <message>
      <source>Served (/s)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation>吞吐 (/s)</translation>
    </message>
    <message>
      <source>Busy slots</source>
      <extracomment>ui/pages/schedulers/timelines.py</extracomment>
      <translation>占用的槽位</translation>
    </message>
    <message>
      <source>At {seconds:,.3f} s
{busy} of {slots} slots busy, {waiting:,} waiting</source>
      <extracomment>ui/pages/schedulers/timelines.py</extracomment>
      <translation>{seconds:,.3f} s 时
{slots} 个槽位中 {busy} 个占用，{waiting:,} 个在等待</translation>
    </message>
    <message>
      <source>No tasks yet</source>
      <extracomment>ui/pages/schedulers/wave_view.py</extracomment>
      <translation>暂无任务</translation>
    </message>
    <message>
      <source>Wave {number}</source>
      <extracomment>ui/pages/schedulers/wave_view.py</extracomment>
      <translation>波次 {number}</translation>
    </message>
    <message>
      <source>serial</source>
      <extracomment>ui/pages/schedulers/wave_view.py</extracomment>
      <translation>串行</translation>
    </message>
    <message>
      <source>Play Example</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation>播放示例</translation>
    </message>
    <message>
      <source>Work</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation>记录</translation>
    </message>
    <message>
      <source>Example: the real schedulers on simulated cards, with pauses for tasks. Open a profile to see real work.</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation>示例：真实的调度器运行在模拟的卡上，任务以暂停代替。打开性能数据可查看实际工作。</translation>
    </message>
    <message>
      <source>This computer</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation>本机</translation>
    </message>
    <message>
      <source>Rankscope's own loading and analysis. Each task leases one of its worker slots.</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation>Rankscope 自身的加载与分析工作。每个任务租用一个工作槽位。</translation>
    </message>
    <message>
      <source>None yet</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation>暂无</translation>
    </message>
    <message>
      <source>Rank in detail</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation>查看 Rank</translation>
    </message>
    <message>
      <source>Operators Against Its Peers</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation>算子对比（与同类 Rank）</translation>
    </message>
    <message>
      <source>Longest Idle Gaps</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation>最长空闲间隙</translation>
    </message>
    <message>
      <source>No verdict yet</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation>暂无结论</translation>
    </message>
    <message>
      <source>The votes are ready in the second view.</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation>投票结果已就绪，见第二个视图。</translation>
    </message>
    <message>
      <source>Reading…</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation>正在读取…</translation>
    </message>
    <message>
      <source>These ranks were not loaded.</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation>这些 Rank 未加载。</translation>
    </message>
    <message>
      <source>All, or 0-3,8</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>全部，或 0-3,8</translation>
    </message>
    <message>
      <source>The rank that the others wait for waits least, so it shows blue.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>被等待的 Rank 自身等待最少，因此显示为蓝色。</translation>
    </message>
    <message>
      <source>Flagged Collectives</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>被标记的集合通信</translation>
    </message>
    <message>
      <source>Late ranks</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>晚到的 Rank</translation>
    </message>
    <message>
      <source>Votes per Rank</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>各 Rank 票数</translation>
    </message>
    <message>
      <source>Time Spent Waiting</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>等待耗时</translation>
    </message>
    <message>
      <source>A vote can blame a rank that only passes a delay on; the findings do not.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>投票可能把只是传递延迟的 Rank 误判为慢卡；诊断结果则不会。</translation>
    </message>
    <message>
      <source>Waiting times appear with the verdict.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>得出结论后将显示等待耗时。</translation>
    </message>
    <message>
      <source>Late rank</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>晚到的 Rank</translation>
    </message>
    <message>
      <source>Operation</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>通信操作</translation>
    </message>
    <message>
      <source>Min (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>最小值 (µs)</translation>
    </message>
    <message>
      <source>Median (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>中位数 (µs)</translation>
    </message>
    <message>
      <source>Max (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>最大值 (µs)</translation>
    </message>
    <message>
      <source>Std (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>标准差 (µs)</translation>
    </message>
    <message>
      <source>No collective is flagged for this step and these ranks.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>所选迭代和 Rank 中没有被标记的集合通信。</translation>
    </message>
    <message>
      <source>Duration</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>耗时</translation>
    </message>
    <message>
      <source>Rank, in {operation}</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation>Rank（{operation}）</translation>
    </message>
    <message>
      <source>Last to arrive: how much longer the others spent in each group, per step. Slow Ranks traces the cause.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation>最晚到达者：其他成员每迭代在各通信域中多花的时间。原因可在“慢卡”页追查。</translation>
    </message>
    <message>
      <source>No tensor-parallel group crosses hosts. Open a profile for advice from its numbers.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation>没有跨主机的张量并行通信域。打开性能数据可获得基于实测数据的建议。</translation>
    </message>
    <message>
      <source>Working out the verdict…</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation>正在得出结论…</translation>
    </message>
    <message>
      <source>This profile has no step times. Open the rank folders, with the profiler's step table.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation>此性能数据没有迭代耗时。请打开含有 Profiler 迭代表的 Rank 文件夹。</translation>
    </message>
    <message>
      <source>Enter the strategy to see the ranks in their layout.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation>输入并行策略，即可按布局查看各 Rank。</translation>
    </message>
    <message>
      <source>Cell</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation>单元格</translation>
    </message>
    <message>
      <source>{kind} wait (ms)</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation>{kind} 等待 (ms)</translation>
    </message>
    <message>
      <source>Range (ms)</source>
      <extracomment>ui/pages/strategy/colouring.py</extracomment>
      <translation>范围 (ms)</translation>
    </message>
    <message>
      <source>Lower bound</source>
      <extracomment>ui/pages/strategy/colouring.py</extracomment>
      <translation>下限</translation>
    </message>
    <message>
      <source>Upper bound</source>
      <extracomment>ui/pages/strategy/colouring.py</extracomment>
      <translation>上限</translation>
    </message>
    <message>
      <source>{kind}: ranks {ranks}</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation>{kind}：Rank {ranks}</translation>
    </message>
    <message>
      <source>{name}: ranks {ranks}</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation>{name}：Rank {ranks}</translation>
    </message>
    <message>
      <source>Rank {ranks} ({name})</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation>Rank {ranks}（{name}）</translation>
    </message>
    <message>
      <source>Host: {names}</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation>主机：{names}</translation>
    </message>
    <message>
      <source>Culprit: rank {ranks} ({cause})</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation>根因：Rank {ranks}（{cause}）</translation>
    </message>
    <message>
      <source>No data in this profile</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation>此性能数据中没有相关数据</translation>
    </message>
    <message>
      <source>Pipeline stages</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>流水线并行：阶段数</translation>
    </message>
    <message>
      <source>Ranks that split each layer's tensors</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>张量并行：切分每层张量的 Rank 数</translation>
    </message>
    <message>
      <source>Ranks that split the sequence</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>上下文并行：切分序列的 Rank 数</translation>
    </message>
    <message>
      <source>Data replicas</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>数据并行：副本数</translation>
    </message>
    <message>
      <source>Ranks that split the experts. It regroups the same ranks and does not add any.</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>专家并行：切分专家的 Rank 数。只是对现有 Rank 重新分组，不会增加 Rank。</translation>
    </message>
    <message>
      <source>Ranks that split each expert's tensors</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>切分每个专家张量的 Rank 数</translation>
    </message>
    <message>
      <source>folded</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>折叠式</translation>
    </message>
    <message>
      <source>legacy</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>传统</translation>
    </message>
    <message>
      <source>Megatron-Core folds its experts from version 0.10 on.</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>Megatron-Core 自 0.10 版本起采用折叠式专家布局。</translation>
    </message>
    <message>
      <source>2D TP</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>二维 TP</translation>
    </message>
    <message>
      <source>Generate</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>生成</translation>
    </message>
    <message>
      <source>Algorithm</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>算法</translation>
    </message>
    <message>
      <source>Experts</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>专家布局</translation>
    </message>
    <message>
      <source>TP × CP × DP × PP ({size}) must be at least the number of ranks in the profile ({ranks})</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>TP × CP × DP × PP（{size}）不能小于性能数据中的 Rank 数（{ranks}）</translation>
    </message>
    <message>
      <source>Ranks: {size}</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation>Rank 数：{size}</translation>
    </message>
    <message>
      <source>Dimension</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>维度</translation>
    </message>
    <message>
      <source>Find a rank</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>查找 Rank</translation>
    </message>
    <message>
      <source>(!) culprit</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>(!) 根因</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>缩小</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>放大</translation>
    </message>
    <message>
      <source>Fit</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>适应窗口</translation>
    </message>
    <message>
      <source>Show every column</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>显示所有列</translation>
    </message>
    <message>
      <source>Frames</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>分组框</translation>
    </message>
    <message>
      <source>Colour</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>着色</translation>
    </message>
    <message>
      <source>Expand</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>展开</translation>
    </message>
    <message>
      <source>Collapse</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>折叠</translation>
    </message>
    <message>
      <source>Use as Lower Bound</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>设为下限</translation>
    </message>
    <message>
      <source>Use as Upper Bound</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>设为上限</translation>
    </message>
    <message>
      <source>Open in Communication</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>在“通信”页中打开</translation>
    </message>
    <message>
      <source>Copy Attributes</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>复制属性</translation>
    </message>
    <message>
      <source>Click a cell to see its groups, double-click to expand it. Drag to pan; Ctrl + wheel zooms.</source>
      <extracomment>ui/pages/strategy/grid_panel.py</extracomment>
      <translation>单击单元格查看其通信域，双击展开。拖动可平移，Ctrl + 滚轮可缩放。</translation>
    </message>
    <message>
      <source>Rank grid</source>
      <extracomment>ui/pages/strategy/grid_view.py</extracomment>
      <translation>Rank 网格</translation>
    </message>
    <message>
      <source>Main</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>主要指标</translation>
    </message>
    <message>
      <source>Minima</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>最小值</translation>
    </message>
    <message>
      <source>Ranges</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>极差</translation>
    </message>
    <message>
      <source>By group</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>按通信域</translation>
    </message>
    <message>
      <source>Order by</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>排序方式</translation>
    </message>
    <message>
      <source>Top</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>显示前</translation>
    </message>
    <message>
      <source>Computation and communication</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>计算与通信</translation>
    </message>
    <message>
      <source>Position</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>位置</translation>
    </message>
    <message>
      <source>Only ranks {ranks}.</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>仅显示 Rank {ranks}。</translation>
    </message>
    <message>
      <source>Sums of {count} steps.</source>
      <extracomment>ui/pages/strategy/indicator_chart.py</extracomment>
      <translation>数值为 {count} 个迭代之和。</translation>
    </message>
    <message>
      <source>Plan without the profile</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>不基于性能数据</translation>
    </message>
    <message>
      <source>Discard my entry</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>放弃我的输入</translation>
    </message>
    <message>
      <source>New job from this strategy</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>按此策略新建任务</translation>
    </message>
    <message>
      <source>Ranks per host</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>每主机 Rank 数</translation>
    </message>
    <message>
      <source>Parallel strategy</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>并行策略</translation>
    </message>
    <message>
      <source>Predict</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>预测</translation>
    </message>
    <message>
      <source>Laying out the ranks</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>正在排布 Rank</translation>
    </message>
    <message>
      <source>This profile does not record its strategy, and its communication does not settle it. Enter the sizes and press Generate, or record them with the profiler's add_metadata_json("distributed_args", …).</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>此性能数据未记录并行策略，也无法从通信中确定。请输入各并行度后点击“生成”，或用 Profiler 的 add_metadata_json("distributed_args", …) 记录。</translation>
    </message>
    <message>
      <source>Planned layout: {strategy}. Change the sizes and press Generate.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>规划的布局：{strategy}。可修改并行度后点击“生成”。</translation>
    </message>
    <message>
      <source>Entered by you: {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>手动输入：{strategy}。</translation>
    </message>
    <message>
      <source>The profile records {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>性能数据记录的是 {strategy}。</translation>
    </message>
    <message>
      <source>Its traffic suggests {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>从通信来看应为 {strategy}。</translation>
    </message>
    <message>
      <source>Recorded: {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>已记录：{strategy}。</translation>
    </message>
    <message>
      <source>Inferred from the communication: {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>根据通信推断：{strategy}。</translation>
    </message>
    <message>
      <source>This may be wrong: the ranks' operations do not pair up.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>此结果可能有误：各 Rank 的通信操作无法配对。</translation>
    </message>
    <message>
      <source>This strategy contradicts the profile, so the layout below may mislead.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>此策略与性能数据矛盾，下方的布局可能造成误导。</translation>
    </message>
    <message>
      <source>Contradiction</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>矛盾之处</translation>
    </message>
    <message>
      <source>The layout could not be drawn: {reason}</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>无法绘制布局：{reason}</translation>
    </message>
    <message>
      <source>Cancelled. Press Generate to lay the ranks out.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation>已取消。点击“生成”可排布 Rank。</translation>
    </message>
    <message>
      <source>Chosen layout</source>
      <extracomment>ui/pages/strategy/prediction/chosen.py</extracomment>
      <translation>所选布局</translation>
    </message>
    <message>
      <source>even</source>
      <extracomment>ui/pages/strategy/prediction/chosen.py</extracomment>
      <translation>均分</translation>
    </message>
    <message>
      <source>Virtual stages</source>
      <extracomment>ui/pages/strategy/prediction/chosen.py</extracomment>
      <translation>虚拟阶段数</translation>
    </message>
    <message>
      <source>Framework</source>
      <extracomment>ui/pages/strategy/prediction/chosen.py</extracomment>
      <translation>框架</translation>
    </message>
    <message>
      <source>Use in a job</source>
      <extracomment>ui/pages/strategy/prediction/chosen.py</extracomment>
      <translation>用于任务</translation>
    </message>
    <message>
      <source>The step has too many passes to draw.</source>
      <extracomment>ui/pages/strategy/prediction/chosen.py</extracomment>
      <translation>这次迭代的前向与反向太多，无法绘制。</translation>
    </message>
    <message>
      <source>Global batch</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>全局批大小</translation>
    </message>
    <message>
      <source>Sequence length</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>序列长度</translation>
    </message>
    <message>
      <source>Card memory (GiB)</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>单卡内存（GiB）</translation>
    </message>
    <message>
      <source>Cards per host</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>每台主机的卡数</translation>
    </message>
    <message>
      <source>Within a host (GB/s)</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>主机内带宽（GB/s）</translation>
    </message>
    <message>
      <source>Between hosts (GB/s)</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>主机间带宽（GB/s）</translation>
    </message>
    <message>
      <source>Activations (MB)</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>激活值（MB）</translation>
    </message>
    <message>
      <source>Gradients (MB)</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>梯度（MB）</translation>
    </message>
    <message>
      <source>Recorded microbatches</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>采集时的微批数</translation>
    </message>
    <message>
      <source>Recorded layers</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>采集时的层数</translation>
    </message>
    <message>
      <source>More settings</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>更多设置</translation>
    </message>
    <message>
      <source>Search</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Model</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>模型</translation>
    </message>
    <message>
      <source>Device</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>设备</translation>
    </message>
    <message>
      <source>Choose config.json…</source>
      <extracomment>ui/pages/strategy/prediction/facts_form.py</extracomment>
      <translation>选择 config.json…</translation>
    </message>
    <message>
      <source>Memory of the fullest card (GiB)</source>
      <extracomment>ui/pages/strategy/prediction/scatter.py</extracomment>
      <translation>单卡最大内存（GiB）</translation>
    </message>
    <message>
      <source>Layers on the fullest card (%)</source>
      <extracomment>ui/pages/strategy/prediction/scatter.py</extracomment>
      <translation>单卡最多层数占比（%）</translation>
    </message>
    <message>
      <source>Layouts</source>
      <extracomment>ui/pages/strategy/prediction/scatter.py</extracomment>
      <translation>布局</translation>
    </message>
    <message>
      <source>Recorded</source>
      <extracomment>ui/pages/strategy/prediction/scatter.py</extracomment>
      <translation>采集时</translation>
    </message>
    <message>
      <source>Usable memory</source>
      <extracomment>ui/pages/strategy/prediction/scatter.py</extracomment>
      <translation>可用内存</translation>
    </message>
    <message>
      <source>Forward</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>前向</translation>
    </message>
    <message>
      <source>Backward</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>反向</translation>
    </message>
    <message>
      <source>Gradient exchange</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>梯度同步</translation>
    </message>
    <message>
      <source>Update and the rest</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>参数更新及其余</translation>
    </message>
    <message>
      <source>Stage {stage}</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>阶段 {stage}</translation>
    </message>
    <message>
      <source>Stage {stage} waits for another stage for {time}: a bubble.</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>阶段 {stage} 等待其他阶段 {time}：流水线气泡。</translation>
    </message>
    <message>
      <source>microbatch {number}</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>微批 {number}</translation>
    </message>
    <message>
      <source>virtual stage {number}</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>虚拟阶段 {number}</translation>
    </message>
    <message>
      <source>Bubble</source>
      <extracomment>ui/pages/strategy/prediction/schedule_canvas.py</extracomment>
      <translation>气泡</translation>
    </message>
    <message>
      <source>Predict without the profile</source>
      <extracomment>ui/pages/strategy/prediction/view.py</extracomment>
      <translation>不使用性能数据预测</translation>
    </message>
    <message>
      <source>Other layouts</source>
      <extracomment>ui/pages/strategy/prediction/view.py</extracomment>
      <translation>其他布局</translation>
    </message>
    <message>
      <source>Cancelled. Press Search to start again.</source>
      <extracomment>ui/pages/strategy/prediction/view.py</extracomment>
      <translation>已取消。点击“搜索”重新开始。</translation>
    </message>
    <message>
      <source>The layouts are searched once the analysis is done.</source>
      <extracomment>ui/pages/strategy/prediction/view.py</extracomment>
      <translation>分析完成后将搜索布局。</translation>
    </message>
    <message>
      <source>Choose a model's config.json, or open a profile, to see which layouts would be fastest.</source>
      <extracomment>ui/pages/strategy/prediction/view.py</extracomment>
      <translation>选择模型的 config.json 或打开性能数据，即可查看哪些布局最快。</translation>
    </message>
    <message>
      <source>Replaying the schedule</source>
      <extracomment>ui/pages/strategy/prediction/view.py</extracomment>
      <translation>正在回放调度</translation>
    </message>
    <message>
      <source>Change per step (ms)</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>每迭代变化 (ms)</translation>
    </message>
    <message>
      <source>Swap</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>互换</translation>
    </message>
    <message>
      <source>Clear baseline</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>清除基线</translation>
    </message>
    <message>
      <source>What changed</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>变化内容</translation>
    </message>
    <message>
      <source>A hung job has no steps to compare.</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>卡死的任务没有可对比的迭代。</translation>
    </message>
    <message>
      <source>Waiting for both analyses…</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>正在等待两份分析完成…</translation>
    </message>
    <message>
      <source>Comparing…</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>正在对比…</translation>
    </message>
    <message>
      <source>No rank has step times in both profiles.</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>没有哪个 Rank 在两份性能数据中都有迭代耗时。</translation>
    </message>
    <message>
      <source>The profiles could not be compared: {reason}</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>无法对比性能数据：{reason}</translation>
    </message>
    <message>
      <source>The comparison was cancelled. Set the baseline again to repeat it.</source>
      <extracomment>ui/pages/summary/comparison.py</extracomment>
      <translation>对比已取消。重新设置基线即可再次对比。</translation>
    </message>
    <message>
      <source>Who waits for whom</source>
      <extracomment>ui/pages/summary/hang_view.py</extracomment>
      <translation>等待关系图</translation>
    </message>
    <message>
      <source>Stack</source>
      <extracomment>ui/pages/summary/hang_view.py</extracomment>
      <translation>调用栈</translation>
    </message>
    <message>
      <source>{who}: no stack. Pickles dumped with stack traces have one; JSON dumps do not.</source>
      <extracomment>ui/pages/summary/hang_view.py</extracomment>
      <translation>{who}：没有调用栈。带调用栈转储的 pickle 文件才有，JSON 转储没有。</translation>
    </message>
    <message>
      <source>Show All Warnings</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation>显示所有警告</translation>
    </message>
    <message>
      <source>Compare with {name}</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation>与 {name} 对比</translation>
    </message>
    <message>
      <source>Top-voted ranks</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation>得票最多的 Rank</translation>
    </message>
    <message>
      <source>Rank {rank}: {count:,}</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation>Rank {rank}：{count:,}</translation>
    </message>
    <message>
      <source>Rank Group</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>通信域</translation>
    </message>
    <message>
      <source>Order By</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>排序方式</translation>
    </message>
    <message>
      <source>Step times appear once the kernels have been read.</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>读取 Kernel 后将显示迭代耗时。</translation>
    </message>
    <message>
      <source>Computing (ms)</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>计算 (ms)</translation>
    </message>
    <message>
      <source>Communication (ms)</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>通信 (ms)</translation>
    </message>
    <message>
      <source>Overlapped (ms)</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>已掩盖 (ms)</translation>
    </message>
    <message>
      <source>Free (ms)</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>空闲 (ms)</translation>
    </message>
    <message>
      <source>Computing (%)</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>计算 (%)</translation>
    </message>
    <message>
      <source>Communication (%)</source>
      <extracomment>ui/pages/summary/step_breakdown.py</extracomment>
      <translation>通信 (%)</translation>
    </message>
    <message>
      <source>Hide the host lanes</source>
      <extracomment>ui/pages/timeline/canvas.py</extracomment>
      <translation>隐藏 Host 泳道</translation>
    </message>
    <message>
      <source>Show the host lanes</source>
      <extracomment>ui/pages/timeline/canvas.py</extracomment>
      <translation>显示 Host 泳道</translation>
    </message>
    <message>
      <source>Unpin this rank</source>
      <extracomment>ui/pages/timeline/canvas.py</extracomment>
      <translation>取消置顶此 Rank</translation>
    </message>
    <message>
      <source>Pin this rank at the top</source>
      <extracomment>ui/pages/timeline/canvas.py</extracomment>
      <translation>置顶此 Rank</translation>
    </message>
    <message>
      <source>Host call</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>Host 调用</translation>
    </message>
    <message>
      <source>Data loading</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>数据加载</translation>
    </message>
    <message>
      <source>Memory copy</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>内存拷贝</translation>
    </message>
    <message>
      <source>Start</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>开始时间</translation>
    </message>
    <message>
      <source>Launch to start</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>下发到开始</translation>
    </message>
    <message>
      <source>Output shapes</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>输出 Shape</translation>
    </message>
    <message>
      <source>Thread</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>线程</translation>
    </message>
    <message>
      <source>Launches</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>下发次数</translation>
    </message>
    <message>
      <source>Their time on the device</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>其设备耗时</translation>
    </message>
    <message>
      <source>Reading the host calls…</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>正在读取 Host 调用…</translation>
    </message>
    <message>
      <source>{count:,} calls. Click one, or a kernel, to see what it launched or what launched it.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>共 {count:,} 次调用。点击调用或 Kernel，可查看两者的下发关系。</translation>
    </message>
    <message>
      <source>{layer} calls on thread {thread}</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>线程 {thread} 上的调用：{layer}</translation>
    </message>
    <message>
      <source>Click to fold or unfold</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>点击可折叠或展开</translation>
    </message>
    <message>
      <source>Last to arrive</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>最晚到达</translation>
    </message>
    <message>
      <source>unknown: no partner was found</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>未知：未找到对端</translation>
    </message>
    <message>
      <source>Peer</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>对端</translation>
    </message>
    <message>
      <source>Rank {rank} on {host}</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>{host} 上的 Rank {rank}</translation>
    </message>
    <message>
      <source>≉ Its clock could not be aligned with the other ranks'.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>≉ 其时钟无法与其他 Rank 对齐。</translation>
    </message>
    <message>
      <source>Its clock runs {shift} ahead; corrected.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>其时钟快 {shift}，已校正。</translation>
    </message>
    <message>
      <source>Its clock runs {shift} behind; corrected.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>其时钟慢 {shift}，已校正。</translation>
    </message>
    <message>
      <source>Late by (µs)</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>晚到 (µs)</translation>
    </message>
    <message>
      <source>Waiting (µs)</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>等待 (µs)</translation>
    </message>
    <message>
      <source>Transfer (µs)</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>传输 (µs)</translation>
    </message>
    <message>
      <source>Compute appears once the kernels have been read.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>读取 Kernel 后将显示计算。</translation>
    </message>
    <message>
      <source>No communication operations were recorded, so no waiting can be shown.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>未记录通信操作，因此无法显示等待。</translation>
    </message>
    <message>
      <source>No kernels for ranks {ranks}.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation>Rank {ranks} 没有 Kernel。</translation>
    </message>
    <message>
      <source>Zoom to It</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>缩放至此</translation>
    </message>
    <message>
      <source>Pin Members</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>置顶成员</translation>
    </message>
    <message>
      <source>Show Its Launch</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>查看下发位置</translation>
    </message>
    <message>
      <source>Its launch was not recorded; it may have come before the recording began.</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>没有记录它的下发，下发可能发生在采集开始之前。</translation>
    </message>
    <message>
      <source>No call stack. {reason}</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>没有调用栈。{reason}</translation>
    </message>
    <message>
      <source>{layer}, forward</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>{layer}（前向）</translation>
    </message>
    <message>
      <source>Call stack</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>调用栈</translation>
    </message>
    <message>
      <source>Called from {line}</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>调用自 {line}</translation>
    </message>
    <message>
      <source>For the line of code, record with the profiler's with_stack=True.</source>
      <extracomment>ui/pages/timeline/drawer.py</extracomment>
      <translation>要定位到代码行，请在 Profiler 中以 with_stack=True 采集。</translation>
    </message>
    <message>
      <source>Export Trace</source>
      <extracomment>ui/pages/timeline/exporting.py</extracomment>
      <translation>导出 Trace</translation>
    </message>
    <message>
      <source>Ranks to export, such as 0-3,8:</source>
      <extracomment>ui/pages/timeline/exporting.py</extracomment>
      <translation>要导出的 Rank，如 0-3,8：</translation>
    </message>
    <message>
      <source>Host of rank {rank}</source>
      <extracomment>ui/pages/timeline/gutter.py</extracomment>
      <translation>Rank {rank} 的 Host</translation>
    </message>
    <message>
      <source>Runtime</source>
      <extracomment>ui/pages/timeline/host_lanes.py</extracomment>
      <translation>运行时</translation>
    </message>
    <message>
      <source>Python</source>
      <extracomment>ui/pages/timeline/host_lanes.py</extracomment>
      <translation>Python</translation>
    </message>
    <message>
      <source>Reading the host calls of rank {rank}</source>
      <extracomment>ui/pages/timeline/host_lanes.py</extracomment>
      <translation>正在读取 Rank {rank} 的 Host 调用</translation>
    </message>
    <message>
      <source>Its files hold no host calls.</source>
      <extracomment>ui/pages/timeline/host_lanes.py</extracomment>
      <translation>其文件中没有 Host 调用。</translation>
    </message>
    <message>
      <source>queue</source>
      <extracomment>ui/pages/timeline/host_lanes.py</extracomment>
      <translation>队列</translation>
    </message>
    <message>
      <source>main</source>
      <extracomment>ui/pages/timeline/host_lanes.py</extracomment>
      <translation>主线程</translation>
    </message>
    <message>
      <source>backward</source>
      <extracomment>ui/pages/timeline/host_lanes.py</extracomment>
      <translation>反向</translation>
    </message>
    <message>
      <source>Reading the host calls was cancelled. Close this and open it again.</source>
      <extracomment>ui/pages/timeline/host_reading.py</extracomment>
      <translation>已取消读取 Host 调用。关闭后重新打开即可重试。</translation>
    </message>
    <message>
      <source>Laying out the timeline</source>
      <extracomment>ui/pages/timeline/index.py</extracomment>
      <translation>正在生成时间线</translation>
    </message>
    <message>
      <source>Pan: drag, Shift + wheel, ← → or A D
Zoom: Ctrl + wheel, + − or W S; drag along the ruler to measure and zoom
Everything: Home    The picked span: F or double-click
Select a rank: click its name, or ↑ ↓    Pin it: P    Its host lanes: H
Sum a range: Shift + drag over ranks    Sum what is in view: R    Critical path: C
Previous or next operation: , .    Kernel or pause: &lt; &gt;    Step: [ ]
Search: Ctrl + F, then Enter or F3    Close the details: Esc</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>平移：拖动、Shift + 滚轮、← → 或 A D
缩放：Ctrl + 滚轮、+ − 或 W S；沿标尺拖动可测量并缩放
显示全部：Home    聚焦所选区间：F 或双击
选择 Rank：单击其名称，或 ↑ ↓    置顶：P    Host 泳道：H
汇总区间：按住 Shift 拖过各 Rank    汇总可见范围：R    关键路径：C
上一个或下一个通信操作：, .    Kernel 或停顿：&lt; &gt;    迭代：[ ]
搜索：Ctrl + F，然后按 Enter 或 F3    关闭详情：Esc</translation>
    </message>
    <message>
      <source>Host Lanes</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>Host 泳道</translation>
    </message>
    <message>
      <source>Show the selected rank's operators, runtime calls and Python</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>显示所选 Rank 的算子、运行时调用和 Python 调用</translation>
    </message>
    <message>
      <source>Critical Path</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>关键路径</translation>
    </message>
    <message>
      <source>Show the chain of work that sets the step time</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>显示决定迭代耗时的工作链</translation>
    </message>
    <message>
      <source>Pin Its Ranks</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>置顶途经的 Rank</translation>
    </message>
    <message>
      <source>Pin the ranks on which the path runs longest in the time in view</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>置顶可见范围内关键路径停留最久的 Rank</translation>
    </message>
    <message>
      <source>Such as 0-3,8</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>如 0-3,8</translation>
    </message>
    <message>
      <source>Compact lanes</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>紧凑泳道</translation>
    </message>
    <message>
      <source>Export</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>导出</translation>
    </message>
    <message>
      <source>Save an image or export a trace</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>保存图片或导出 Trace</translation>
    </message>
    <message>
      <source>The timeline is not shown</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>未显示时间线</translation>
    </message>
    <message>
      <source>Laying out the timeline…</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>正在生成时间线…</translation>
    </message>
    <message>
      <source>Show everything</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>显示全部</translation>
    </message>
    <message>
      <source>Sum what is in view by operator. Shift + drag sums a range.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>按算子汇总可见范围。按住 Shift 拖动可汇总一个区间。</translation>
    </message>
    <message>
      <source>Pinned</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>置顶</translation>
    </message>
    <message>
      <source>Reset Zoom</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>重置缩放</translation>
    </message>
    <message>
      <source>Unpin All</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>全部取消置顶</translation>
    </message>
    <message>
      <source>Export Trace…</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>导出 Trace…</translation>
    </message>
    <message>
      <source>Sum What Is in View</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>汇总可见范围</translation>
    </message>
    <message>
      <source>There are no communication operations, and the kernels have not been read yet.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>没有通信操作，且 Kernel 尚未读取。</translation>
    </message>
    <message>
      <source>This profile has no communication operations and no kernels.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>这份性能数据既没有通信算子，也没有 Kernel。</translation>
    </message>
    <message>
      <source>Nothing to put on a timeline</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>没有可在时间线上显示的内容</translation>
    </message>
    <message>
      <source>Laying it out was cancelled. Use File &gt; Reload to try again.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>已取消生成。可通过“文件 &gt; 重新加载”重试。</translation>
    </message>
    <message>
      <source>The critical path comes with the verdict.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>得出结论后才有关键路径。</translation>
    </message>
    <message>
      <source>The critical path needs the kernels or the communication of most ranks.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>关键路径需要大多数 Rank 的 Kernel 或通信数据。</translation>
    </message>
    <message>
      <source>Ranks {ranks} are not in this profile</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation>此性能数据中没有 Rank {ranks}</translation>
    </message>
    <message>
      <source>{time} in view</source>
      <extracomment>ui/pages/timeline/painting.py</extracomment>
      <translation>可见范围 {time}</translation>
    </message>
    <message>
      <source>Nothing recorded</source>
      <extracomment>ui/pages/timeline/painting.py</extracomment>
      <translation>无记录</translation>
    </message>
    <message>
      <source>Rank {rank} arrives last</source>
      <extracomment>ui/pages/timeline/painting.py</extracomment>
      <translation>Rank {rank} 最晚到达</translation>
    </message>
    <message>
      <source>Unmatched</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>未匹配</translation>
    </message>
    <message>
      <source>Critical path</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>关键路径</translation>
    </message>
    <message>
      <source>Host pause</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>Host 停顿</translation>
    </message>
    <message>
      <source>Search names</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>搜索名称</translation>
    </message>
    <message>
      <source>Previous match</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>上一个匹配项</translation>
    </message>
    <message>
      <source>Next match</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>下一个匹配项</translation>
    </message>
    <message>
      <source>{count:,} found</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>找到 {count:,} 项</translation>
    </message>
    <message>
      <source>{at:,} of {count:,}</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation>{at:,} / {count:,}</translation>
    </message>
    <message>
      <source>{name} {share}</source>
      <extracomment>ui/pages/timeline/path.py</extracomment>
      <translation>{name} {share}</translation>
    </message>
    <message>
      <source>Rank {rank}:</source>
      <extracomment>ui/pages/timeline/path.py</extracomment>
      <translation>Rank {rank}：</translation>
    </message>
    <message>
      <source>The critical path by kind: {kinds}
By rank: {ranks}</source>
      <extracomment>ui/pages/timeline/path.py</extracomment>
      <translation>关键路径按类别：{kinds}
按 Rank：{ranks}</translation>
    </message>
    <message>
      <source>Summing the range…</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>正在汇总区间…</translation>
    </message>
    <message>
      <source>Show the host lanes of a rank in this range to sum its calls.</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>显示此区间内某个 Rank 的 Host 泳道后，即可汇总其调用。</translation>
    </message>
    <message>
      <source>{time} on rank {ranks}</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>Rank {ranks} 上的 {time}</translation>
    </message>
    <message>
      <source>{time} on ranks {ranks}</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>Rank {ranks} 上的 {time}</translation>
    </message>
    <message>
      <source>{range}; the device idles for {share} of it</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>{range}，其中设备空闲 {share}</translation>
    </message>
    <message>
      <source>Nothing was recorded in this range.</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>此区间内没有记录。</translation>
    </message>
    <message>
      <source>Summing was cancelled. Choose a grouping to try again.</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>已取消汇总。选择分组方式即可重试。</translation>
    </message>
    <message>
      <source>Self (µs)</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>自身耗时 (µs)</translation>
    </message>
    <message>
      <source>Total (µs)</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>总耗时 (µs)</translation>
    </message>
    <message>
      <source>Of the range (%)</source>
      <extracomment>ui/pages/timeline/range_drawer.py</extracomment>
      <translation>占区间 (%)</translation>
    </message>
    <message>
      <source>Cannot write {file}</source>
      <extracomment>ui/shell/application.py</extracomment>
      <translation>无法写入 {file}</translation>
    </message>
    <message>
      <source>Data Manager</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>数据管理器</translation>
    </message>
    <message>
      <source>Capture</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>采集批次</translation>
    </message>
    <message>
      <source>The captures found in this profile, newest first</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>此性能数据中找到的各次采集，最新的在前</translation>
    </message>
    <message>
      <source>Open profiles</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>已打开的性能数据</translation>
    </message>
    <message>
      <source>Open profiles and their ranks are listed here.</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>已打开的性能数据及其 Rank 将在此列出。</translation>
    </message>
    <message>
      <source>Import Data</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>导入数据</translation>
    </message>
    <message>
      <source>loading…</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>加载中…</translation>
    </message>
    <message>
      <source>stopped</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>已停止</translation>
    </message>
    <message>
      <source>baseline</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>基线</translation>
    </message>
    <message>
      <source>Rank {rank}  ▲ slow</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>Rank {rank}  ▲ 慢卡</translation>
    </message>
    <message>
      <source>Rank {rank}  ▲ hang</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>Rank {rank}  ▲ 卡死</translation>
    </message>
    <message>
      <source>Missing: {ranks}</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>缺失：{ranks}</translation>
    </message>
    <message>
      <source>Clear Baseline</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>清除基线</translation>
    </message>
    <message>
      <source>Set as Baseline</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>设为基线</translation>
    </message>
    <message>
      <source>Reload</source>
      <extracomment>ui/shell/data_manager.py</extracomment>
      <translation>重新加载</translation>
    </message>
    <message>
      <source>Unexpected Error</source>
      <extracomment>ui/shell/failures.py</extracomment>
      <translation>意外错误</translation>
    </message>
    <message>
      <source>Copy Details</source>
      <extracomment>ui/shell/failures.py</extracomment>
      <translation>复制详情</translation>
    </message>
    <message>
      <source>Continue</source>
      <extracomment>ui/shell/failures.py</extracomment>
      <translation>继续</translation>
    </message>
    <message>
      <source>Something went wrong inside Rankscope</source>
      <extracomment>ui/shell/failures.py</extracomment>
      <translation>Rankscope 内部出错</translation>
    </message>
    <message>
      <source>You can carry on working. If you report it, include these details.</source>
      <extracomment>ui/shell/failures.py</extracomment>
      <translation>可以继续使用。如需反馈此问题，请附上这些详情。</translation>
    </message>
    <message>
      <source>They are also in {file}</source>
      <extracomment>ui/shell/failures.py</extracomment>
      <translation>详情也已写入 {file}</translation>
    </message>
    <message>
      <source>Copied</source>
      <extracomment>ui/shell/failures.py</extracomment>
      <translation>已复制</translation>
    </message>
    <message>
      <source>There is no display. Use `rankscope analyze PATH` here, or connect with `ssh -X`</source>
      <extracomment>ui/shell/launch.py</extracomment>
      <translation>没有可用的显示器。请在此使用 `rankscope analyze PATH`，或通过 `ssh -X` 连接</translation>
    </message>
    <message>
      <source>Qt cannot start: {reason}. On Debian or Ubuntu run `sudo apt-get install {packages}`, or use `rankscope analyze PATH`, which needs no window</source>
      <extracomment>ui/shell/launch.py</extracomment>
      <translation>Qt 无法启动：{reason}。在 Debian 或 Ubuntu 上请运行 `sudo apt-get install {packages}`，或使用无需窗口的 `rankscope analyze PATH`</translation>
    </message>
    <message>
      <source>Qt cannot open the display ({settings}). Use `rankscope analyze PATH` here</source>
      <extracomment>ui/shell/launch.py</extracomment>
      <translation>Qt 无法打开显示器（{settings}）。请在此使用 `rankscope analyze PATH`</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>&amp;Analysis</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>分析(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>Reporting &amp;Threshold…</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>报告阈值(&amp;T)…</translation>
    </message>
    <message>
      <source>&amp;Cancel</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>取消(&amp;C)</translation>
    </message>
    <message>
      <source>C&amp;lear Cache</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>清除缓存(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Keyboard Shortcuts</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>键盘快捷键(&amp;K)</translation>
    </message>
    <message>
      <source>Open &amp;Log Folder</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>打开日志文件夹(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;About Rankscope</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>关于 Rankscope(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Open Folder…</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>打开文件夹(&amp;O)…</translation>
    </message>
    <message>
      <source>Open &amp;Files…</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>打开文件(&amp;F)…</translation>
    </message>
    <message>
      <source>Open Recen&amp;t</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>最近打开(&amp;T)</translation>
    </message>
    <message>
      <source>Open Simulated &amp;Demo</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>打开模拟演示(&amp;D)</translation>
    </message>
    <message>
      <source>&amp;Reload</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>重新加载(&amp;R)</translation>
    </message>
    <message>
      <source>Use as &amp;Baseline</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>设为基线(&amp;B)</translation>
    </message>
    <message>
      <source>&amp;Close Profile</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>关闭性能数据(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Export Report…</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>导出报告(&amp;E)…</translation>
    </message>
    <message>
      <source>Export &amp;Votes to Database…</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>导出投票到数据库(&amp;V)…</translation>
    </message>
    <message>
      <source>&amp;Quit</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>退出(&amp;Q)</translation>
    </message>
    <message>
      <source>&amp;Next Page</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>下一页(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Previous Page</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>上一页(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Focus Next Pane</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>切换到下一窗格(&amp;F)</translation>
    </message>
    <message>
      <source>Show or Hide &amp;Data Manager</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>显示或隐藏数据管理器(&amp;D)</translation>
    </message>
    <message>
      <source>Switch &amp;Theme</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>切换主题(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;Language</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>语言(&amp;L)</translation>
    </message>
    <message>
      <source>Same as the System</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>&amp;Clear the List</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>清空列表(&amp;C)</translation>
    </message>
    <message>
      <source>Open a profile folder</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>打开性能数据文件夹</translation>
    </message>
    <message>
      <source>Open files</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>打开文件</translation>
    </message>
    <message>
      <source>Export Report</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>导出报告</translation>
    </message>
    <message>
      <source>Export Votes</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>导出投票</translation>
    </message>
    <message>
      <source>Report findings that cost at least this percentage of step time:</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>只报告损耗占迭代耗时不低于此百分比的问题：</translation>
    </message>
    <message>
      <source>Reporting Threshold</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>报告阈值</translation>
    </message>
    <message>
      <source>The cache is cleared: {size:,.1f} MB freed.</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>缓存已清除，释放了 {size:,.1f} MB。</translation>
    </message>
    <message>
      <source>Rankscope {version}

Which rank is slow, why, and what it costs.
Built with Qt for Python (LGPL).</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>Rankscope {version}

哪张卡慢、为什么慢、损耗有多大。
基于 Qt for Python（LGPL）构建。</translation>
    </message>
    <message>
      <source>About Rankscope</source>
      <extracomment>ui/shell/menus.py</extracomment>
      <translation>关于 Rankscope</translation>
    </message>
    <message>
      <source>Keyboard Shortcuts</source>
      <extracomment>ui/shell/shortcuts.py</extracomment>
      <translation>键盘快捷键</translation>
    </message>
    <message>
      <source>Next control</source>
      <extracomment>ui/shell/shortcuts.py</extracomment>
      <translation>下一个控件</translation>
    </message>
    <message>
      <source>Previous control</source>
      <extracomment>ui/shell/shortcuts.py</extracomment>
      <translation>上一个控件</translation>
    </message>
    <message>
      <source>Menu key</source>
      <extracomment>ui/shell/shortcuts.py</extracomment>
      <translation>菜单键</translation>
    </message>
    <message>
      <source>Menu of a table, chart or profile</source>
      <extracomment>ui/shell/shortcuts.py</extracomment>
      <translation>打开表格、图表或性能数据的菜单</translation>
    </message>
    <message>
      <source>Close a profile, or forget a recent one</source>
      <extracomment>ui/shell/shortcuts.py</extracomment>
      <translation>关闭性能数据，或移除最近打开的记录</translation>
    </message>
    <message>
      <source>Recent profiles</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>最近打开的性能数据</translation>
    </message>
    <message>
      <source>Open</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>打开</translation>
    </message>
    <message>
      <source>Remove from the List</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>从列表中移除</translation>
    </message>
    <message>
      <source>A cluster folder, rank folders, single files, or a .zip or .tar.gz. Rankscope only reads them.</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>支持集群文件夹、Rank 文件夹、单个文件，以及 .zip 或 .tar.gz。Rankscope 只读取，不会修改它们。</translation>
    </message>
    <message>
      <source>An AIHC job, a plan, a Triton config, a request trace or a model config opens on its own page.</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>AIHC 任务、计划、Triton 配置、请求 Trace 或模型配置会在各自的页面中打开。</translation>
    </message>
    <message>
      <source>Drop a cluster profile here</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>将集群性能数据拖放到此处</translation>
    </message>
    <message>
      <source>Learn which rank is slow, why, and what it costs.</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>看清哪张卡慢、为什么慢、损耗有多大。</translation>
    </message>
    <message>
      <source>Open Folder…</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>打开文件夹…</translation>
    </message>
    <message>
      <source>Try the Simulated Demo</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>试用模拟演示</translation>
    </message>
    <message>
      <source>Open Files…</source>
      <extracomment>ui/shell/start_page.py</extracomment>
      <translation>打开文件…</translation>
    </message>
    <message>
      <source>Ready</source>
      <extracomment>ui/shell/status_bar.py</extracomment>
      <translation>就绪</translation>
    </message>
    <message>
      <source>Pages</source>
      <extracomment>ui/shell/window.py</extracomment>
      <translation>页面</translation>
    </message>
    <message>
      <source>◐ Theme</source>
      <extracomment>ui/shell/window.py</extracomment>
      <translation>◐ 主题</translation>
    </message>
    <message>
      <source>Not recognised, and so not opened: {files}</source>
      <extracomment>ui/shell/window.py</extracomment>
      <translation>无法识别，因此未打开：{files}</translation>
    </message>
    <message>
      <source>Demo (simulated)</source>
      <extracomment>ui/state/loader.py</extracomment>
      <translation>演示（模拟数据）</translation>
    </message>
    <message>
      <source>Cancelled. Use File &gt; Reload to start again.</source>
      <extracomment>ui/state/loader.py</extracomment>
      <translation>已取消。可通过“文件 &gt; 重新加载”重新开始。</translation>
    </message>
    <message>
      <source>built in</source>
      <extracomment>ui/state/recents.py</extracomment>
      <translation>内置</translation>
    </message>
    <message>
      <source>Saving {file}</source>
      <extracomment>ui/widgets/files.py</extracomment>
      <translation>正在保存 {file}</translation>
    </message>
    <message>
      <source>Save Image…</source>
      <extracomment>ui/widgets/files.py</extracomment>
      <translation>保存图片…</translation>
    </message>
    <message>
      <source>Save Image</source>
      <extracomment>ui/widgets/files.py</extracomment>
      <translation>保存图片</translation>
    </message>
    <message>
      <source>Clone the Job</source>
      <extracomment>ui/widgets/job_strip.py</extracomment>
      <translation>复制该任务</translation>
    </message>
    <message>
      <source>The profile of the AIHC job {name} ({id}).</source>
      <extracomment>ui/widgets/job_strip.py</extracomment>
      <translation>这是 AIHC 任务 {name}（{id}）的性能数据。</translation>
    </message>
    <message>
      <source>To fix: {cause} (rank {ranks})</source>
      <extracomment>ui/widgets/job_strip.py</extracomment>
      <translation>解决：{cause}（Rank {ranks}）</translation>
    </message>
    <message>
      <source>To fix: {cause}</source>
      <extracomment>ui/widgets/job_strip.py</extracomment>
      <translation>解决：{cause}</translation>
    </message>
    <message>
      <source>Unchanged</source>
      <extracomment>ui/widgets/job_strip.py</extracomment>
      <translation>不作修改</translation>
    </message>
    <message>
      <source>Dense 16-bit peak</source>
      <extracomment>ui/widgets/peaks_dialog.py</extracomment>
      <translation>16 位稠密峰值算力</translation>
    </message>
    <message>
      <source>Memory bandwidth</source>
      <extracomment>ui/widgets/peaks_dialog.py</extracomment>
      <translation>内存带宽</translation>
    </message>
    <message>
      <source>Link bandwidth, one way</source>
      <extracomment>ui/widgets/peaks_dialog.py</extracomment>
      <translation>链路单向带宽</translation>
    </message>
    <message>
      <source>Device Peaks</source>
      <extracomment>ui/widgets/peaks_dialog.py</extracomment>
      <translation>设备峰值</translation>
    </message>
    <message>
      <source>For one card. They apply to every profile of this chip, or to this profile if it names none.</source>
      <extracomment>ui/widgets/peaks_dialog.py</extracomment>
      <translation>均为单卡数值，适用于该芯片的所有性能数据；若未记录芯片型号，则只用于这份数据。</translation>
    </message>
    <message>
      <source>Automatic</source>
      <extracomment>ui/widgets/peaks_dialog.py</extracomment>
      <translation>自动</translation>
    </message>
    <message>
      <source>Reset</source>
      <extracomment>ui/widgets/peaks_dialog.py</extracomment>
      <translation>重置</translation>
    </message>
    <message>
      <source>Ratio (%)</source>
      <extracomment>ui/widgets/ratio_bars.py</extracomment>
      <translation>占比 (%)</translation>
    </message>
    <message>
      <source>Against the baseline</source>
      <extracomment>ui/widgets/steps.py</extracomment>
      <translation>对比基线</translation>
    </message>
    <message>
      <source>Copy</source>
      <extracomment>ui/widgets/table.py</extracomment>
      <translation>复制</translation>
    </message>
    <message>
      <source>Export CSV…</source>
      <extracomment>ui/widgets/table.py</extracomment>
      <translation>导出 CSV…</translation>
    </message>
    <message>
      <source>Export CSV</source>
      <extracomment>ui/widgets/table.py</extracomment>
      <translation>导出 CSV</translation>
    </message>
    <message>
      <source>Looking in the cache</source>
      <extracomment>workspace/cache.py</extracomment>
      <translation>正在查找缓存</translation>
    </message>
    <message>
      <source>The disk that holds {folder} is full, so this analysis is not kept for next time</source>
      <extracomment>workspace/cache.py</extracomment>
      <translation>{folder} 所在的磁盘已满，本次分析结果不会缓存</translation>
    </message>
    <message>
      <source>This profile has {size} ranks and the job {name} has {count}, so it is another job's profile.</source>
      <extracomment>workspace/placing.py</extracomment>
      <translation>此性能数据有 {size} 个 Rank，而任务 {name} 只有 {count} 个，因此它属于另一个任务。</translation>
    </message>
    <message>
      <source>The job {name} does not tell in which pod every rank ran.</source>
      <extracomment>workspace/placing.py</extracomment>
      <translation>无法从任务 {name} 得知每个 Rank 运行在哪个 Pod 中。</translation>
    </message>
    <message>
      <source>Rank {ranks} ran in {place}.</source>
      <extracomment>workspace/placing.py</extracomment>
      <translation>Rank {ranks} 运行于{place}。</translation>
    </message>
    <message>
      <source>Ranks {ranks} ran in {place}.</source>
      <extracomment>workspace/placing.py</extracomment>
      <translation>Rank {ranks} 运行于{place}。</translation>
    </message>
    <message>
      <source>Settings cannot be read or kept: {reason}</source>
      <extracomment>workspace/settings.py</extracomment>
      <translation>无法读取或保存设置：{reason}</translation>
    </message>
    <message>
      <source>The settings file could not be used ({reason}). It is kept as {file}, and the defaults apply.</source>
      <extracomment>workspace/settings.py</extracomment>
      <translation>设置文件无法使用（{reason}）。已将其保留为 {file}，并改用默认设置。</translation>
    </message>
  </context>
</TS>
