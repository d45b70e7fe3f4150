<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>rankscope</name>
    <message>
      <source>Give either a profile's path or --demo</source>
      <extracomment>commands/analyze.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>--threshold is a percentage above 0 and below 100</source>
      <extracomment>commands/analyze.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Findings</source>
      <extracomment>commands/compare.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its cost went from {before} to {after}.</source>
      <extracomment>commands/compare.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Neither profile has any.</source>
      <extracomment>commands/compare.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Per rank and step</source>
      <extracomment>commands/compare.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Communication</source>
      <extracomment>commands/compare.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Notes</source>
      <extracomment>commands/compare.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change</source>
      <extracomment>commands/compare.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check or submit a Baidu AIHC job.</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>import a job file and say what is wrong with it</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>check a job, then send it once</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a job as JSON or YAML</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>print one JSON object</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>one job of several, by name or counted from 1</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the pool's ID, or aihc-serverless if fully managed</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the queue's name, or its ID in a fully managed pool</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>copy this variable from the environment</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>such as bj, gz or su</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>in place of a region</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>per call; 30 by default</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>do not ask for confirmation</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>give a time of up to 3600 seconds</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: choose one job with --job: {names}</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>--env takes the name of a variable that is set, and {name} is not</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Set it in {variable}.</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: not valid</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: valid</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unnamed job</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>error</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>warning</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>converted</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>empty</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} names no resource pool; give one with --pool</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give --region or --endpoint, or set {name}</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No keys: set {access} and {secret}, or keep them in the keyring from the Jobs page</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing was sent.</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no terminal to confirm on; pass --yes to submit</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Submit this job? [y/N]</source>
      <extracomment>commands/job.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Running</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run a plan's commands wave by wave on NPU cards.</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a YAML or JSON plan</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>card ids such as 0-3,6, in place of the plan's or npu-smi's</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>skip what the last run finished</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>check the plan and show its waves; run nothing</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>where to keep the logs and the resume state</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>print one JSON object at the end</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>cards {cards}, {time}</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wave {number}: {reason}</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>slots: {count}</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} failed: {cause}. Its log is {log}</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Logs: {folder}</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To go on from here, run it again with --resume.</source>
      <extracomment>commands/run.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is not a number</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is none of: {words}</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is empty</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has lost its digits; use the original file</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is too large</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>could use the comma for decimals or for thousands; save the file with decimal points</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}, line {line}: {column} “{value}” {reason}</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}, line {line}: {found} cells where the header has {expected}</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is not UTF-8 text; save it as UTF-8</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has no header with {columns}</source>
      <extracomment>delimited.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counting votes</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Matching operations</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finding the layout</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replaying the job</source>
      <extracomment>diagnosis/analysis.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adding up the communication</source>
      <extracomment>diagnosis/communication_study.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fixed</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remains</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot tell</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Faster: a step takes {after}, {share} less than the baseline's {before}</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slower: a step takes {after}, {share} more than the baseline's {before}</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No clear change: a step takes {after}, against the baseline's {before}</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The step times cannot be compared, because a profile has none</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Comparing with the baseline</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step time</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The baseline's diagnosis is inconclusive, so it may have faults that are not listed.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The newer profile's diagnosis is inconclusive, so it may have faults that are not listed.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting for other ranks</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Transfer</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{transport} bandwidth</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slow links</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This comparison uses simulated data.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The profiles have different ranks: {before} in the baseline, {after} now.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The layout is {before} in the baseline and {after} now, so a step may not hold the same work.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A profile has only one step, so a small change may be chance.</source>
      <extracomment>diagnosis/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} short calls, the longest {name}</source>
      <extracomment>diagnosis/details.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The {transport} link between ranks {ranks} moves {own:.3g} GB/s, the group's others {usual:.3g} GB/s.</source>
      <extracomment>diagnosis/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} of {total:,} communication operations are unmatched, on ranks {ranks}</source>
      <extracomment>diagnosis/matching.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The clocks of ranks {ranks} are not aligned with rank {first}: they share no operation with it</source>
      <extracomment>diagnosis/matching.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank} runs {own:,.0f} kernels a step, its peers {usual:,.0f}.</source>
      <extracomment>diagnosis/own_time.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The cores run at {own:.0f} MHz, against {usual:.0f} MHz on the other cards.</source>
      <extracomment>diagnosis/own_time.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No verdict: the ranks' operations do not pair up. Record the same steps on every rank, with groups.</source>
      <extracomment>diagnosis/verdict.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No verdict: one rank has no peers to be compared with. Open the folder that holds all ranks.</source>
      <extracomment>diagnosis/verdict.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No verdict: fewer than two ranks have step times or shared communication. Keep each rank's main DB.</source>
      <extracomment>diagnosis/verdict.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slow compute</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Low core frequency</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host-bound</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Garbage collection</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slow data loader</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slow link</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Heavy pipeline stage</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Uneven workload</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unknown cause</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>persistent</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>began at step {first}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>intermittent, in steps {steps}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>once, in step {first}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>moves between ranks</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{who} costs {share} of every step: {reason}. {advice}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{who} cost {share} of every step: {reason}. {advice}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{who} costs {share} of step time: {reason}. {advice}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{who} cost {share} of step time: {reason}. {advice}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{who} will cost {share} of step time once the other findings are fixed: {reason}. {advice}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>its kernels take {slowdown} longer than its peers'</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>their kernels take {slowdown} longer than their peers'</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>its cores run at a lower clock, so kernels take {slowdown} longer</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>their cores run at a lower clock, so kernels take {slowdown} longer</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>its device waits for the host {excess} a step longer than its peers'</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>their devices wait for the host {excess} a step longer than their peers'</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Python garbage collection stalls it for {excess}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Python garbage collection stalls them for {excess}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it waits {excess} longer for its data loader</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>they wait {excess} longer for their data loaders</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>transfers there take {slowdown} longer than elsewhere</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>this pipeline stage computes {slowdown} longer than the others</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the work is uneven, and the late rank keeps changing</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the others wait {excess} a step for it</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the others wait {excess} a step for them</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The device is idle {own} a step, against {usual} on its peers.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The device stands still for {own} a step during garbage collection, against {usual} on its peers.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The device waits {own} a step for the data loader, against {usual} on its peers.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With every member present, transfers take {own} a step, against {usual} on comparable links.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The stage computes for {own} a step, against {usual} on the other stages.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A rank with more than its share computes for {own} a step, against {usual} for an even share.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The time in question is {own} a step, against {usual} on peers.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kernels take {own} a step, against {usual} on its peers.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check the card: temperature, errors, and other processes on it.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check the card's cooling and power limit.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check the host: CPU contention, core binding, and the calls behind the longest idle gaps.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Turn automatic collection off, and call gc.collect() on all ranks at the same step.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check the storage that it reads from, and raise the loader's workers or prefetch.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check the cables, ports and error counters between these ranks.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Move layers from this stage to the others.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Balance sequence lengths across data-parallel ranks, or tokens across experts.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Capture every rank and keep the main DBs, which hold the kernels.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find the code that only this rank runs: the operator table shows the extra calls.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>about {share}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The groups that lack these ranks take longer than whole ones.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It shows in {count} of {all} steps.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It keeps {count} of the ranks waiting, by up to {time} a step.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Other findings hide part of it: once they are fixed, it costs {share}.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No slow rank among those loaded: none of them costs {share} of step time.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No slow rank: none costs {share} of step time.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Costs are estimates from step summaries; a replay needs each rank's communication operations.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Costs are estimates: not every rank has its kernels, so the time between operations stands in.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks} are missing, so costs are estimates.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks} have too little data to be compared.</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {ranks} on {host}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {ranks}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks}, all of {host},</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks} on {host}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks}</source>
      <extracomment>diagnosis/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{operator} varies by {spread} between ranks for the same call, against noise of {noise}.</source>
      <extracomment>diagnosis/workload.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{text}” is not a list of ranks such as 0-3,8</source>
      <extracomment>formatting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{text}” is not a region such as bj</source>
      <extracomment>jobs/account.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The endpoint must be a host name, with https:// and a port at most</source>
      <extracomment>jobs/account.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Plain HTTP is allowed only to this computer; use https://{host}</source>
      <extracomment>jobs/account.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give both the access key and the secret key</source>
      <extracomment>jobs/account.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A key holds a space or another character that keys never have; copy it again</source>
      <extracomment>jobs/account.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The keyring did not delete the keys: {reason}</source>
      <extracomment>jobs/account.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CPU cores</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Memory (GB)</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The queue is closed.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The queue does not report its size.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{resource}: needs {need:g}, {free:g} of {total:g} free</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The job asks for nothing that the queue counts.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no accelerators</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The queue has no such cards. It has: {offered}.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fits the queue now.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Will wait until other jobs finish.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Larger than the queue: it starts only if this elastic queue can borrow the rest.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Larger than the whole queue, so it cannot start.</source>
      <extracomment>jobs/capacity.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Low</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Normal</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>High</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Beijing</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Guangzhou</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Suzhou</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Baoding</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wuhan</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Yangquan</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Hong Kong</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PFS parallel file system</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>BOS bucket</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CFS file share</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Path on the node</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dataset</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Public dataset</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>RapidFS</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Empty directory</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PFS L1</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PFS L2</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Started</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Succeeded</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Failed</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Recovered</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Node fault</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Hung</source>
      <extracomment>jobs/catalogue.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service's answer names no job.</source>
      <extracomment>jobs/client.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Describes an earlier run, and is not part of a request.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not given; a v1 job goes to the queue “default”.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out in favour of {key}.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Became {key}.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Moved into jobSpec.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Became the role {role}.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Differs from the job's command, which all pods run, and was left out.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected the command as one text, not as a list.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Joined to the image's name.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Removed: the platform sets it anew for each job.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Differs from {role}. A v2 job has one kind of pod, so the setting of {role} is used.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Became one jobSpec with replicas: {count}.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Removed: each job gets its own when it is submitted.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Empty or off, and left out.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out: it has no effect while hang detection is off.</source>
      <extracomment>jobs/converting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: the text is not UTF-8; save it again as UTF-8</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>line {line}, column {column}: not valid JSON ({reason})</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>line {line}, column {column}: not valid YAML ({reason})</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it holds characters that are not text</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: a job is too large (the limits are {size:,} characters and {count:,} values)</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no-break or full-width spaces, as web pages have; replace them with plain spaces</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>JSON has no comments</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>remove the comma before the closing bracket</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>use straight double quotes</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>indent with spaces, not tabs</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>too large for a job file (the limits are {size} MB and {count:,} values)</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>nested more than {depth} levels deep</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>line {line}: {reason}</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the key “{key}” is given twice, with different values</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>line {line}: put a value that starts with “!” in quotes</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>line {line}: put a value that starts with “{{” in quotes</source>
      <extracomment>jobs/documents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The last draft cannot be read. It is kept as {file}.</source>
      <extracomment>jobs/drafts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put your model's arguments in the variable MODEL_ARGS.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put your model's path in place of /mnt/work/model.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expert parallelism needs --num-experts, a multiple of {ep}.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These expert groups need megatron-core 0.9 or older.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>vLLM spreads experts over all TP × DP cards. For EP {ep}, run {count} jobs of DP {dp} instead.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Serving from several nodes needs a vLLM that has --nnodes.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MindIE's service takes the same sizes from its config.json instead of from flags.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>On several nodes, MindIE also needs a rank table file.</source>
      <extracomment>jobs/from_strategy.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Single node</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Multi-node torchrun</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Megatron with profiling</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MindSpeed with profiling</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: no AIHC job found; a job has a jobSpec with an image</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: more than {count:,} jobs</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading {file}</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Is not a job, and was left out.</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: saved by a newer version of Rankscope</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lies outside the job, and was left out.</source>
      <extracomment>jobs/importing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{words}” treats WORLD_SIZE as a card count, but AIHC sets it to the number of replicas ({replicas}). Cards per replica are in NPROC_PER_NODE; all cards are $((WORLD_SIZE * NPROC_PER_NODE)).</source>
      <extracomment>jobs/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The command sets WORLD_SIZE to a card count, then passes it as --nnodes.</source>
      <extracomment>jobs/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The command expects {nodes} nodes, but the job has {replicas} replicas. Use --nnodes $WORLD_SIZE.</source>
      <extracomment>jobs/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The command starts {processes} processes per replica, but a replica has {cards:g} cards.</source>
      <extracomment>jobs/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axes} needs {product} cards, but {replicas} replicas × {cards:g} cards give {total:g}.</source>
      <extracomment>jobs/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axes} = {product} does not divide the {total:g} cards of {replicas} replicas × {cards:g} cards.</source>
      <extracomment>jobs/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected a list.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected text.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected true or false, not “{value}”.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected a number without a unit, not “{value}”.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected a whole number, not “{value}”.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected keys and values.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The map became a list.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Has no equivalent in a v2 job, and was left out.</source>
      <extracomment>jobs/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Submitting {name}</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The job was not created. {problem}</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{outcome}
What went wrong: {problem}</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} was created as {id}.</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Looking for {name}</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} was created all the same, as {id}. Do not submit it again.</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The queue does not list it yet, but it may still appear.</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Looking for it failed: {problem}</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It is not known whether {name} was created, and it was not sent again. Its label is {label}. {finding}</source>
      <extracomment>jobs/submitting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{replicas} × {cards}</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{replicas} × no accelerator</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Job</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Endpoint</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pool</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Queue</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replicas</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cards</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Image</source>
      <extracomment>jobs/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service could not read the request.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service does not know this access key.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The secret key does not belong to this access key.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service could not read the signature. Check the keys.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The request looked out of date. Check this computer's clock.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This account may not do that, or the job is in another queue.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>AIHC is not enabled for this account.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service refused a value in the request.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This endpoint does not speak version 2 of the AIHC API.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service failed internally.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service cannot find the job.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{problem} (Request ID: {request_id})</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot connect to {endpoint}: {reason}.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no answer</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service did not answer within {seconds:g} s.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The connection broke before the answer was complete.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The answer is larger than {size} MB.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The answer (HTTP {status}) is not from the AIHC API. A gateway or proxy may be in the way.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service is getting too many requests. Try again shortly.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service failed.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service refused the request.</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{explanation} It said: {code} (HTTP {status}) {message}</source>
      <extracomment>jobs/transport.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a pool.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the job a name.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service may refuse this name. Up to {count} lower-case letters, digits and hyphens are safe.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a queue.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A fully managed pool wants the queue's ID (aihcq-…), not its name.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the command that each replica runs.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use a whole number and m, h or d, such as 7d.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use one of: {choices}.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{job_type} does not support this.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A secret was not saved. Type it again in place of {mask}.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If {mask} stands for a secret that was not saved, type it again.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Linux refuses a command of {size} KB or more. Put the script in a file on a mount.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Line {line} has a no-break or other special space, which the shell reads as part of a word.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The script has Windows line endings, which the shell reads as part of each line.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A line has a space after its closing backslash, so it does not continue.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A workflow parameter in double braces is not filled in.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This holds a secret, which is not saved. An environment variable suits it better.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A PyTorchJob has one kind of pod. Remove this role.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give each role a name of its own.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An MPIJob is only known to take one kind of pod.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the image, with its tag.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An image is written registry/name:tag, without spaces or https://.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The image needs a tag, as in name:1.0.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is the template's placeholder. Give your own image.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A private registry needs a user name too.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A private registry needs the password too. It is never saved.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A job needs at least 1 replica.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>RDMA needs whole cards.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Without RDMA, the replicas talk over the much slower TCP network.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fully managed pools offer only the container network.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose an accelerator, or type its resource name.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is given twice.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is Huawei's Kubernetes name. AIHC documents none; see what the queue offers.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is not a known resource; it is sent as typed. Did you mean {other}?</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is not a known resource; it is sent as typed.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A quantity cannot be negative.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A node usually has {count} cards. This is the count per replica, not for the whole job.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The job asks for none of these cards.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only virtualised queues share a card, and only from 0.1 to 0.9 in tenths.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A replica runs on one node, which has one kind of accelerator.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shared memory counts towards memory, yet is larger.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the variable a name.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A shell only reads names of letters, digits and underscores.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The platform sets {name} itself. Its WORLD_SIZE and RANK count replicas, not cards.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This keeps NCCL from using the RDMA that the job asks for.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is not a known type; it is sent as typed.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the path in the container.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A mount path should start with /.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the PFS instance's ID (pfs-…).</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the path on the node.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the bucket and the path in it.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the CFS instance's ID. A cloned job comes without it.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the dataset's ID.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is the template's placeholder. Give your own instance.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CFS usually needs its mount point's host name.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The medium is Memory, or empty for the disk.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Write a JSON object, such as {"key": "value"}.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the label a key.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This label is set when the job is submitted.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kubernetes labels hold up to 63 letters, digits, dots, hyphens and underscores.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>BCCL needs at least 2 replicas of 8 cards each, with RDMA.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>BCCL is documented only for A800 and HPAS cards.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The options below have no effect while this is off.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At most {count} retries are allowed.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This has no effect while hang detection is off.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service separates options at spaces. Write a space in a pattern as \s.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These options are not known; they are sent as typed.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the folder that the job writes its TensorBoard logs to.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This folder is on none of the job's mounts.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service may also want the storage that holds the logs: its type (PFS or BOS) and name.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the monitoring instance's ID.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the notification rule's ID (notify-…).</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose at least one event to alert on.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is not a known event; it is sent as typed.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{job_type} has no {item} alert.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A duration usually reads like 5m.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A RayJob needs a role named Head.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Head has exactly 1 replica.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Head needs a command of its own.</source>
      <extracomment>jobs/validation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The block is too large. The limits are {size:,} characters and {count:,} lines.</source>
      <extracomment>jobs/variables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Line {line} is not NAME=value.</source>
      <extracomment>jobs/variables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks} were recorded {minutes:,} minutes after the others ended: they are different captures, or a host's clock is wrong</source>
      <extracomment>profiles/assembly.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rank id is recorded in {names}; numbered {ranks} by host and device</source>
      <extracomment>profiles/captures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{copy} repeats {original} and was skipped</source>
      <extracomment>profiles/captures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has rows with no valid rank</source>
      <extracomment>profiles/cluster_output.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>cluster summary</source>
      <extracomment>profiles/cluster_output.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} does not exist</source>
      <extracomment>profiles/discovery.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is not a profiler file</source>
      <extracomment>profiles/discovery.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Looking for ranks: {count} found</source>
      <extracomment>profiles/discovery.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>More than {limit:,} folders to search; open the profile's own folder</source>
      <extracomment>profiles/discovery.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} is over {limit} folders deep and was skipped</source>
      <extracomment>profiles/discovery.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} cannot be read: {reason}</source>
      <extracomment>profiles/discovery.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no capture {number}: {count} found, numbered from 0</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>None of ranks {ranks} can be read from this profile</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An older capture exists; choose it with --capture 1</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks missing or unreadable: {ranks}. The result is incomplete</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks} were asked for but are not in this profile</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} captures were found in {path}; only {label} is shown</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading ranks</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>rank {rank}</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading the cluster summary</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks}: {problem}</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No usable profile in {paths}</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Looked for rank folders (*_ascend_pt, *_ascend_ms, PROF_*), profiler databases, analysis.db, text exports, cluster_analysis_output and PyTorch traces (.json, .json.gz)</source>
      <extracomment>profiles/load.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds no device activity</source>
      <extracomment>profiles/main_db.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is over the 2 GB limit for text files; export the DB instead</source>
      <extracomment>profiles/metadata.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is not valid JSON: {reason}</source>
      <extracomment>profiles/metadata.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{key} is missing</source>
      <extracomment>profiles/metadata.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} does not have the profiler's layout: {reason}</source>
      <extracomment>profiles/metadata.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: {key} is damaged and was ignored</source>
      <extracomment>profiles/metadata.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step {step} is not in this profile, which has steps {steps}</source>
      <extracomment>profiles/model.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MindSpore DB</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PyTorch DB</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>msprof DB</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>msmonitor DB</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>profiler DB</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank}: {path} has not been parsed; run torch_npu.profiler.profiler.analyse or msprof on it</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank}: {path} holds no usable device activity</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>summary DB</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>text export</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PyTorch trace</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>msmonitor lines</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank}: {problem}</source>
      <extracomment>profiles/rank_reader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a name holds a control character</source>
      <extracomment>profiles/sqlite.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: {column} holds a time of over a year</source>
      <extracomment>profiles/text_files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a time of {operation} is not a number</source>
      <extracomment>profiles/text_files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is cut off; only the events before the cut were read</source>
      <extracomment>profiles/traces/events.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}: {count:,} damaged events were skipped</source>
      <extracomment>profiles/traces/events.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has an event of over 16 MB</source>
      <extracomment>profiles/traces/events.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds no trace events</source>
      <extracomment>profiles/traces/events.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has over {limit:,} damaged events</source>
      <extracomment>profiles/traces/events.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is cut off before its first kernel</source>
      <extracomment>profiles/traces/kineto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has NCCL calls but no kernels; record with ProfilerActivity.CUDA to time communication</source>
      <extracomment>profiles/traces/kineto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The trace does not say which process group each operation ran in, so each is matched across all ranks. That is wrong for tensor, pipeline or expert groups; PyTorch 2.4 and later name NCCL's groups</source>
      <extracomment>profiles/traces/kineto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} records no rank; it is taken as rank {rank}, by its name or its place among the files</source>
      <extracomment>profiles/traces/kineto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} does not hold one msmonitor record per line</source>
      <extracomment>profiles/traces/msmonitor.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} unpacks to over {limit:g} GB, the limit for a trace; record fewer steps</source>
      <extracomment>profiles/traces/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} cannot be unpacked: {reason}</source>
      <extracomment>profiles/traces/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Operations are not matched yet: each rank is on its own clock, and waiting is not told apart.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clocks aligned by shifting ranks {ranks}, by up to {shift}.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clocks aligned by shifting rank {ranks} by {shift}.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The clocks of ranks {ranks} could not be aligned with rank {first}'s: no operation links them.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The clock of rank {ranks} could not be aligned with rank {first}'s: no operation links them.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The clocks could not be checked, because the ranks' operations do not pair up.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The ranks' clocks agree; none was shifted.</source>
      <extracomment>reports/aligned.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is part of the input, which is never written to; choose another place</source>
      <extracomment>reports/destination.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>directly</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>passed on by that rank</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting caused per step (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mostly waited for rank</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Delay reached it</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Operator</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Per step (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Peers (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Difference (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ratio</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Calls per step</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Peers' calls</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Idle (ms)</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host call behind it</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>none recorded</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Followed by</source>
      <extracomment>reports/finding_tables.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{title}: {value}</source>
      <extracomment>reports/html_charts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Writing the report</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>… and {count:,} more</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No verdict: only the votes were counted.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slow-rank report</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated data</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This profile comes from Rankscope's simulator, not from a real cluster.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Verdict</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>of step time</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Next step</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Details</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Base Info</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layout</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>▲ Culprit</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Warnings</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Made by Rankscope {version}</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fixing everything regains {share} of step time.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Of {count:,} findings, the {listed} costliest are listed and {detailed} are shown in detail.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Findings are reported from {share} of step time.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nobody is seen waiting: this needs each rank's communication operations.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who Waited for Whom</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Operators of Rank {rank} Against Its Peers</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This needs the kernels of the rank and of a peer: keep their main DBs or kernel_details.csv.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Longest Idle Gaps of Rank {rank}</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This needs the rank's kernels: keep its main DB or kernel_details.csv.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step Time Now and Once Fixed</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The data is not enough to say what fixing this would regain.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A step takes {now} now, and would take {fixed} with this finding fixed.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Now</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Once fixed</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step time (ms)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each bar is the mean of several steps.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The first {shown} of {count:,} rows.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unnamed host</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{shown} of {count:,} hosts are shown.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Computation/Communication Overview</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No step times: keep each rank's main DB, analysis.db or step_trace_time.csv.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Computing (not overlapped)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Overlapped</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Communication (not overlapped)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Free</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time per step (ms)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{shown} of {count:,} ranks: the culprits, then those with the most computing and free time.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Votes</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share of votes (%)</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finding</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A vote can blame a rank that only passes a delay on.</source>
      <extracomment>reports/html_report.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Writing the trace</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose at least one rank for the trace</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {absent} are not in this profile, which has ranks {ranks}</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks} have no communication operations and no kernels to put in a trace</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These ranks have {count:,} kernels and operations, and a trace holds {most:,}; choose fewer ranks</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step {step}</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Steps (host)</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compute</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host pauses</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Core frequency</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank}</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting</source>
      <extracomment>reports/perfetto.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{loaded} of {all}</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Hosts</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Steps</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Communication operations</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kernels</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Chip</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Source</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layout (recorded)</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layout (inferred)</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No votes: the test needs a collective with at least four loaded members.</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{flagged:,} of {tested:,} collectives flagged a late rank.</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} more were skipped because a member lacks them.</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>(simulated data)</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Note: </source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>rank {rank}, votes: {count:,}</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Warning: {text}</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mean per step, in ms:</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mean per step, in ms, of the {count} ranks with the most computing and free time:</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>rank</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>computing</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>communication</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>overlapped</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>free</source>
      <extracomment>reports/summary.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} cannot be written: {reason}</source>
      <extracomment>reports/vote_db.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>needs {wanted}, {idle} idle</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>behind {holder}</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} held to form a batch</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} wait for a caller</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Card {card}, slot {slot}</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Idle</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Held by {holder} for {time}
Its lease: slots {slots}</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Worker {worker}, {time}</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Synced in {time}</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Locks: {paths}</source>
      <extracomment>scheduling/boards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An executor needs at least one worker</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The process of worker {rank} died</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dask is not installed; install rankscope[dask] to use a cluster</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The address of the Dask scheduler is empty</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot reach the Dask scheduler at {address}: {cause}</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Dask cluster at {address} has no workers</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Dask worker at {address} cannot load the task ({cause}); install the same code there</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Dask cluster at {address} lost the workers for this task</source>
      <extracomment>scheduling/executors.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file}, line {line}: {cause}</source>
      <extracomment>scheduling/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is not a file</source>
      <extracomment>scheduling/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no such file</source>
      <extracomment>scheduling/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>larger than the limit of {size} MB</source>
      <extracomment>scheduling/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>not UTF-8 text; save it as UTF-8</source>
      <extracomment>scheduling/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>not valid JSON ({cause}, column {column})</source>
      <extracomment>scheduling/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>nested too deeply</source>
      <extracomment>scheduling/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A worker process died, perhaps for lack of memory</source>
      <extracomment>scheduling/forked.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>names no cards, and npu-smi finds none here; give the cards, such as 0-3</source>
      <extracomment>scheduling/plans/cards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>npu-smi failed: {cause}</source>
      <extracomment>scheduling/plans/cards.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>replace the no-break spaces with plain ones</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>not valid YAML ({cause})</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>holds several YAML documents; a plan is one</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{key}” is given twice</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>*{name} refers to no earlier anchor</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a key must be text</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&lt;&lt; merges mappings only</source>
      <extracomment>scheduling/plans/document.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>this plan is already running</source>
      <extracomment>scheduling/plans/journal.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is neither a model's config.json nor a safetensors index</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{key}: “{value}” is not a usable whole number</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>would give more than the limit of {count:,} tasks</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Module paths are assumed to be Llama's. Open the safetensors index for this model's own.</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>weight_map must map tensor names to files</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>weight_map has no layers with projections, such as model.layers.0.mlp.up_proj</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An index has no shapes, and no matching config.json lies beside it, so all modules cost the same.</source>
      <extracomment>scheduling/plans/model_layers.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unknown flow “{name}”; use linear or smooth</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give the command that each task runs.</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has none of the modules that smoothing works on</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{experts} experts do not divide among {ranks} ranks</source>
      <extracomment>scheduling/plans/quantization.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a plan is a mapping with a list of tasks</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{version} needs a newer Rankscope</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>must list at least one task</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>more than the limit of {count:,}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>task {number}: the name “{name}” is already used</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{text}” is not a list of cards such as 0-3,6</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} slots are more than the limit of {most:,}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>task “{name}” needs {slots} slots, but the cards have {size}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>task {number} must be a mapping with a command</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>task {number}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is missing</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>write several as a list, such as [a, b]</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has an empty entry</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is given twice</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>unknown key; did you mean {key}?</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>unknown key; the keys are {keys}</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{value}” is not a number above 0</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{value}” is not a whole number</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{value}” is neither true nor false</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{value} could be an id or a count; write [{value}] for that card, or a range such as 0-3</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>must map names to values</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is set from the task's lease; use cards</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{name}” is not a variable name</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>must be text; put it in quotes</source>
      <extracomment>scheduling/plans/reading.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A plan needs at least one card to run</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>workdir: {folder} is not a folder</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>still running after {seconds:g} s</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>could not start: {cause}</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>killed by signal {signal}</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>exit status {status}</source>
      <extracomment>scheduling/plans/runner.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No grant of {count} instances within {seconds} s</source>
      <extracomment>scheduling/pool.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot acquire {wanted} instances from a pool of {size}</source>
      <extracomment>scheduling/pool.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unknown assignment “{name}”; use round-robin or shared-queue</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The scheduler is closed</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>unsupported callable</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pass the function itself, without calling it.</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The scheduler is already running</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>invalid dependency path: {path}</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name a submodule of the model, not a parameter.</source>
      <extracomment>scheduling/scheduler.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The pool has {size:,} slots; it needs from {least} (one job) to {most:,}.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A preferred batch size must be from 1 to max_batch_size, which is {most}.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At most {usable} of the {size} slots are ever busy, because the callers are too few.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>GE merges a batch only with preferred sizes and fixed output shapes; these run one by one.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>GE's tuning guide advises at most 8 slots on a card.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>GE advises against static_model together with dynamic batching.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has no fields</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>an ensemble has no pool of its own; open the config of one of its steps</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>must be from 0 to {most:,}</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has a count or a GPU id that is out of range</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>every instance is passive, so none gets requests</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is not a Triton model config</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Line {line}: the unknown field {name} is ignored.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Priorities and sequence batching are not simulated.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This backend batches continuously, which is not simulated: a request holds a whole slot.</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{value}” is not a usable whole number</source>
      <extracomment>scheduling/serving/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>holds totals, not requests; export a trace with --profile-export-file</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has no UTF-8 header with ContextTokens, Request tokens or arrival_s</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>more than the limit of {count:,} requests</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Failed requests ({count:,}) are left out.</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These times include queueing and the network, so they overstate the service time.</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is not a whole number from 0 up; write it without separators</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is not a number from 0 up</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is not a date and time such as 2023-11-16 18:17:03.97</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>could be day first or month first; write dates as 2023-11-16</source>
      <extracomment>scheduling/serving/csv_traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>these settings cannot be written into this config; nothing was saved</source>
      <extracomment>scheduling/serving/editing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a template placeholder has not been filled in</source>
      <extracomment>scheduling/serving/pbtxt.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>not a valid config ({cause})</source>
      <extracomment>scheduling/serving/pbtxt.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a bracket is not closed</source>
      <extracomment>scheduling/serving/pbtxt.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulating</source>
      <extracomment>scheduling/serving/simulation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulating pools</source>
      <extracomment>scheduling/serving/simulation.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has no requests</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The trace's clock is coarse: {requests:,} requests share {stamps:,} time stamps, so they come in bursts.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>is not a Triton trace, a perf_analyzer export or a Mooncake trace</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the file</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place} must be a list of objects</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: “{value}” is not a number from 0 up</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a request must be an object</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Requests without a recorded duration ({count:,}) get the median of the others.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place} ends before it starts</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In concurrency mode each request waited for an answer, so arrivals reflect that server.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has no requests with a QUEUE_START or REQUEST_START stamp; trace at level TIMESTAMPS</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By default Triton traces 1 request in 1000. If it did here, raise the load factor to match.</source>
      <extracomment>scheduling/serving/traces.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A Poisson load needs a rate above 0 and from 1 to {most:,} requests.</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Poisson load</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} has no service times; give them instead.</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give a service time above 0.</source>
      <extracomment>scheduling/serving/workload.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unknown strategy “{name}”; use least-loaded or simple</source>
      <extracomment>scheduling/slots.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The pool already has instance {index}</source>
      <extracomment>scheduling/slots.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>dependencies must be a list of paths, not the bare string {path}</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put it in square brackets.</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name a module, such as model.layers.0.mlp.</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A dependency must not be None</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A dependency must be a non-empty path, not {path}</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A path has more than {most} parts</source>
      <extracomment>scheduling/waves.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pending</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting for slots</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Done</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stopped</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Done earlier</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The first wave.</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} asks for a new wave.</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} was submitted after the wave before had run.</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} is parallel, and the wave before is not.</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} is not parallel, and the wave before is.</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} locks {path}, and so does {other} in the wave before.</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} locks {path}, which overlaps {other_path}, locked by {other} in the wave before.</source>
      <extracomment>scheduling/wording.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulating a cluster</source>
      <extracomment>simulation/ascend_files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Overlap it with computation (Megatron: --overlap-grad-reduce and --overlap-param-gather).</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use a smaller TP, or overlap it with the matrix products (Megatron: --tp-comm-overlap).</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use a smaller CP, or a ring algorithm, which sends while attention computes.</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keep each expert group inside a host, or overlap dispatch with expert computation.</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{indicator} is {gap} longer on rank {high} than on rank {low}, which is {share} of a step.</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tensor-parallel groups cross hosts ({count} of {total}, such as tp ({ranks})), so every layer waits for the network. Choose a TP that divides the ranks of one host, and grow PP or DP instead.</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The pipeline bubble is {share} of the step: an average rank is blocked in sends and receives for {time}. Rule out a slow rank or stage first; then use more microbatches, virtual stages or a smaller PP.</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The stages are uneven: stage {stage} computes for {time} a step, {excess} more than the others, which wait for it. Move layers from it to lighter stages.</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{kind} communication is not overlapped for {time}, {share} of the step.</source>
      <extracomment>strategy/advice.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The world size ({given}) must equal TP × CP × DP × PP ({size})</source>
      <extracomment>strategy/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A strategy must be an object with settings such as tp, dp and pp</source>
      <extracomment>strategy/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This strategy was saved by a newer Rankscope</source>
      <extracomment>strategy/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The {axis} index must be from 0 to {last}, not {index}</source>
      <extracomment>strategy/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank} is not in this layout, whose last rank is {last}</source>
      <extracomment>strategy/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MindSpeed's options are {names}</source>
      <extracomment>strategy/config.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The profile records {group}, but this strategy puts rank {rank} in {kind} ({expected}).</source>
      <extracomment>strategy/contradictions.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{group} communicates like a {kind} group, but this strategy puts rank {rank} in {kind} ({expected}).</source>
      <extracomment>strategy/contradictions.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This strategy has {size} ranks, so it leaves out ranks {ranks} of the profile.</source>
      <extracomment>strategy/contradictions.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The profile records {group}, but this strategy has {size} ranks.</source>
      <extracomment>strategy/contradictions.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{group} communicates, but is no group of this strategy.</source>
      <extracomment>strategy/contradictions.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axis} {size}: the profile names ranks {ranks} as a “{role}” group.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step around the layers, from the forward pass on.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) pass data from rank to rank, in {calls} a step.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step, not around the layers, so likely for gradients.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step, as experts do. Ulysses context parallelism would look the same.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{axis} {size}: groups such as ({ranks}) run {calls} a step, timed like gradient reductions.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Groups that do not fit it: {misfits} of {total}.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every communication group in the profile fits it.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>DP {size}: that many replicas never communicate with each other.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks of this layout that are not in the profile: {absent} of {size}.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Group members are not recorded, so the job may be larger than the ranks that were captured.</source>
      <extracomment>strategy/detection.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type a rank such as 12, or indices such as dp1-pp0</source>
      <extracomment>strategy/grid.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>host {number}</source>
      <extracomment>strategy/hosts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Computing</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preparing</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Communication (not overlapped, without receives)</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stage</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Bubble (receives)</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pipeline wait</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Total</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Computing ratio</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Communication ratio</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{indicator}, max</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{indicator}, min</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{indicator}, range</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{indicator}, sum of stage maxima</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{kind} communication</source>
      <extracomment>strategy/indicators.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>group</source>
      <extracomment>strategy/naming.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{name}” is not an algorithm; choose from {names}</source>
      <extracomment>strategy/options.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The framework recorded these sizes in distributed_args.</source>
      <extracomment>strategy/recorded.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MindStudio Insight saved this strategy in the cluster database.</source>
      <extracomment>strategy/recorded.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The cluster's step table records each rank's DP, PP and TP index.</source>
      <extracomment>strategy/recorded.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} must be a whole number from 1 to {most}, not {value}</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>TP × CP × DP × PP is {size} ranks; the limit is {most}</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MindIE-LLM refuses to launch with both DP and PP above 1.</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CP is vLLM's prefill context parallelism, which version 0.11 does not have yet.</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{whole_name} ({whole}) must be a multiple of {part_name} ({part})</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} ({size}) must be less than {bound_name} ({bound})</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>ETP can differ from TP only in the folded expert layout</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In the order tp-cp-pp-ep-dp, folded experts allow PP above 1 only with EP = 1 and ETP = TP × CP; use the legacy expert layout or the other order</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The expert layout must be legacy or folded, not “{name}”</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{name}” is not a cp_algo; choose from {names}</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MindIE-LLM allows CP above 1 only with DP = 1</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>MoE-TP × EP ({experts}) must equal {name} ({dense}); a dense model has MoE-TP = {dense}, EP = 1</source>
      <extracomment>strategy/rules.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Measuring each rank's time</source>
      <extracomment>strategy/study.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot write {file}</source>
      <extracomment>ui/application.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Data Manager</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Capture</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The captures found in this profile, newest first</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open profiles</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open profiles and their ranks are listed here.</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import Data</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>loading…</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>stopped</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>baseline</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank}  ▲ slow</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Missing: {ranks}</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clear Baseline</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Set as Baseline</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reload</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Close</source>
      <extracomment>ui/data_manager.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unexpected Error</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copy Details</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Continue</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Something went wrong inside Rankscope</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>You can carry on working. If you report it, include these details.</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>They are also in {file}</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Log Folder</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copied</source>
      <extracomment>ui/failures.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no display. Use `rankscope analyze PATH` here, or connect with `ssh -X`</source>
      <extracomment>ui/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Qt cannot start: {reason}. On Debian or Ubuntu run `sudo apt-get install {packages}`, or use `rankscope analyze PATH`, which needs no window</source>
      <extracomment>ui/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Qt cannot open the display ({settings}). Use `rankscope analyze PATH` here</source>
      <extracomment>ui/launch.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo (simulated)</source>
      <extracomment>ui/loader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancelled. Use File &gt; Reload to start again.</source>
      <extracomment>ui/loader.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;File</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;View</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Analysis</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Help</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reporting &amp;Threshold…</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Cancel</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>C&amp;lear Cache</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Keyboard Shortcuts</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open &amp;Log Folder</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;About Rankscope</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Open Folder…</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open &amp;Files…</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Recen&amp;t</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Simulated &amp;Demo</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Reload</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use as &amp;Baseline</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Close Profile</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Export Report…</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export &amp;Votes to Database…</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Quit</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Next Page</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Previous Page</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Focus Next Pane</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show or Hide &amp;Data Manager</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Switch &amp;Theme</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Language</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Same as the System</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>&amp;Clear the List</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open a profile folder</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open files</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Report</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Votes</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Report findings that cost at least this percentage of step time:</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reporting Threshold</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The cache is cleared: {size:,.1f} MB freed.</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rankscope {version}

Which rank is slow, why, and what it costs.
Built with Qt for Python (LGPL).</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>About Rankscope</source>
      <extracomment>ui/menus.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Bandwidth</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Size</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Transport</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Source rank</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Destination rank</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Link matrix</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Traffic to itself</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The total, or one operation that the profiler picked by its bandwidth</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sample</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show all operators</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>total</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only {operator}, on the links where the profiler kept it.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The profiler kept no links for {operator} alone.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose an operator below to see its own links.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The matrix shows the change per step against the baseline.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a group to see its matrix: it is drawn for up to {most} ranks.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a group, or zoom with Ctrl + wheel, to see single links.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Grey links carried under 1 MB, so their time is latency and not bandwidth.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records left out because an end is a rank that is not in the profile: {count}.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change ({unit})</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>% of peers</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PyTorch traces do not record single links, so there is no matrix. A slow link shows below as long transfer in its group.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This profile has no link matrix. The Ascend profiler records one at profiler_level=Level1, in analysis.db or communication_matrix.json.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The other ends of these links are not known. Open the other ranks of the group too.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No traffic between ranks is recorded for this choice.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No link can be judged here: each carried under 1 MB, or no other link did the same work.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No slow link: each reaches at least {share} of the speed of links of its type with the same work.</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slow links, marked ▼, with their speed against links of the same type ({count} in all): {links}</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{share} of the speed of comparable links</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} bytes</source>
      <extracomment>ui/pages/communication/links.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Group</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Capture a job that runs on several ranks, and keep its databases or its communication.json.</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This profile has no communication</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The operations are not matched yet</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The analysis is running.</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adding up the communication…</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The baseline has no group with these ranks.</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The communication could not be added up</source>
      <extracomment>ui/pages/communication/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting and transfer</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting lasts until the last rank arrives, so a short bar is a rank that the others waited for.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only {operator}.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change per step against the baseline.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting for ranks that are not in the profile ({ranks}) counts as transfer.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share of waiting</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No operation matches this choice.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The ranks' operations do not pair up, so waiting cannot be told from transfer.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rank keeps this group waiting.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The group waits for rank {rank}, whose total is {time} shorter; most of all at {operators}.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Operators</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Filter by name</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show in Timeline</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Last rank</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Transfer (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Size (MB)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Operators: {count:,}. Choose one to see it on each rank; press Enter to open it in the Timeline.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The {shown:,} of {count:,} operators with the most waiting. Choose a step or group for the rest.</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Elapsed (ms)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting (%)</source>
      <extracomment>ui/pages/communication/waiting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change per step (ms)</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clear baseline</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compared with {name}</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting for both analyses…</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Comparing…</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Neither profile has any findings.</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Status</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cause</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cost before</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cost now</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Baseline</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change (%)</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The profiles could not be compared: {reason}</source>
      <extracomment>ui/pages/comparison.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Empty job</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save As…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Request Body…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Python Script…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copy Request Body</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copy Python Script</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Paste</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undo</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Redo</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import the job on the clipboard, as JSON or YAML</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Job in the file</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Submit…</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To fill in: {count}</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>✕ To fix: {count}</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>⚠ Warnings: {count}</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>✓ Ready</source>
      <extracomment>ui/pages/jobs/builder.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clone</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stop…</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Delete…</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pods</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Events</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Events of</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Logs</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a job to see its pods, events and logs.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pod</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Role</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>State</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Node</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Attempt</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>earlier</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>current</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the job</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reason</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Count</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Message</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>ID</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stop this job?</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stop job</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Work since its last checkpoint is lost.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Delete this job?</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Delete job</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It stops, and the service forgets it. This cannot be undone.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stopping {name}</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Deleting {name}</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} was told to stop.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} was deleted.</source>
      <extracomment>ui/pages/jobs/detail.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancel</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Paste a .env block</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add variables</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Variables</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connect to AIHC</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connect</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keep the keys in the system keyring</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Other</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>choose a region, or type a host</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>only for temporary keys</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Region</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Access key</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Secret key</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Session token</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No keys were found in the keyring or in {access} and {secret}. Type them here.</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Leave the keys empty to use those in {access} and {secret}, or in the keyring.</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forget keys</source>
      <extracomment>ui/pages/jobs/dialogs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add role</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add mount</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Command</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replicas and resources</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mounts</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fault tolerance</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Monitoring</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Scheduling and labels</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A shell script that every replica runs. $VARIABLES are expanded in the container.</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Before Ray starts</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ray runtime environment</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Submitter retries</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Label</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>key</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Value</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>value</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Everyone in the queue, variables included</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only me</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use BCCL, Baidu's collective library</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Priority</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Visible to</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keep record for</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>such as 7d</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Labels</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add label</source>
      <extracomment>ui/pages/jobs/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show more ({count:,} hidden)</source>
      <extracomment>ui/pages/jobs/groups.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remove</source>
      <extracomment>ui/pages/jobs/groups.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Follow</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Log</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find in the log</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save…</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Log</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Loading…</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The job has no pods yet.</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The pod has logged nothing yet.</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Last {shown:,} of {count:,} lines</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lines: {count:,}</source>
      <extracomment>ui/pages/jobs/logs.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Disk</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Memory</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mount at</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Instance or name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Source path</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CFS instance</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CFS mount point</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>host name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Version</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the newest</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Medium</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Size limit</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cluster IP</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cluster port</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Parent directory</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PFS path</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mount targets</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>IDs, with commas</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host mount path</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Other options</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Read only</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Restart on log patterns</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>one regular expression per line</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Recover from faults</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replace only the failed pod</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Detect hangs</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Silent log (min)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>such as 7</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Start-up (min)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>such as 15</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Frozen stack (min)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>such as 3</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Retries</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>after any failure; up to 3</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Retry window (s)</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use the nodes of the last run</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Migrate checkpoints</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Alarm phones</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>numbers, with commas</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not set</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Log folder</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Storage type</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Storage name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Do not add the job's ID to the folder</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>TensorBoard</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Monitoring instance</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Notification rule</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>After</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Alert name</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Severity</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Description</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Alert IDs</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Alerts</source>
      <extracomment>ui/pages/jobs/option_forms.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Build</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Watch</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Account…</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New job for {strategy}. Replicas: {replicas}. Cards per replica: {cards:g}.</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A job is being submitted and may still be created. Close without waiting for the answer?</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connecting…</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not connected</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connected to {host}</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is a copy of {name}, but not all of it: the Import tab lists what was left out.</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is a copy of {name}. The Changes tab shows how it differs.</source>
      <extracomment>ui/pages/jobs/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>not set</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Paste .env…</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Registry password</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>password, never saved</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Default: the host's with RDMA</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host network</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Container</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>registry/name:tag</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Private registry</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>user name</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pods, not cards. PyTorch's master counts as one.</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cards per replica</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add accelerator</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CPU</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>cores per replica</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>GB per replica</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shared memory</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>RDMA between replicas</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Network</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Role's command</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Environment</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add variable</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{accelerator} (in this queue)</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Accelerator</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose one, or type any resource name.</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Variable</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>NAME</source>
      <extracomment>ui/pages/jobs/role_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connecting to AIHC</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Some pools could not be listed. {problem}</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This computer has no keyring, so the keys last until Rankscope closes.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The service does not list this pool for this account.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The pool does not list the queue {queue}.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The queues could not be listed. {problem}</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The keys are forgotten. Any in the environment remain there.</source>
      <extracomment>ui/pages/jobs/service.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Could not be read</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Converted</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not in use</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Request body</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import report</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Changes</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Problems</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Request</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Problems ({count})</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compared with {origin}</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing has changed.</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No problems found.</source>
      <extracomment>ui/pages/jobs/side.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Job files (*.json *.yaml *.yml);;All files (*)</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Job</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the clipboard</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clipboard</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Opened {source}.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It holds {count} jobs; choose one in the toolbar.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out: {keys}. The Import tab says why.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Job</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Request Body</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Python Script</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copied.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Saved {file}.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Passwords and tokens were left out.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your last draft is back. Choose New to start afresh.</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The draft could not be saved: {problem}</source>
      <extracomment>ui/pages/jobs/storage.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Submit this job?</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Submit</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Look again</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dismiss</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The form shows {count} more.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>You have already submitted this very job, as {id}.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The last submission of {name} may have created a job. Submitting could start a second one.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Submitting {name}…</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connect to {endpoint} first.</source>
      <extracomment>ui/pages/jobs/submission.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>fully managed</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>self-managed</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{queue} (closed)</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>connect to choose, or type its ID</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The ID of a self-managed pool (cce-…), or aihc-serverless for any fully managed one.</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The queue's name in a self-managed pool; its ID (aihcq-…) in a fully managed one.</source>
      <extracomment>ui/pages/jobs/targets.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>all queues</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any state</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Newer jobs</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Older jobs</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Jobs</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connect to AIHC to list the jobs of a queue.</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a pool</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a queue</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A fully managed pool lists its jobs by queue.</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No jobs</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>None matches the filter.</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The jobs could not be listed</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Created</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finished</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{first}–{last} of {total}</source>
      <extracomment>ui/pages/jobs/watcher.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No profile is open</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drop a cluster profile on the window, or use File &gt; Open.</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} was not opened</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Loading {name}…</source>
      <extracomment>ui/pages/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Image…</source>
      <extracomment>ui/pages/schedulers/canvas.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Instance pool</source>
      <extracomment>ui/pages/schedulers/diagrams.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waves</source>
      <extracomment>ui/pages/schedulers/diagrams.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{busy:,} of {slots:,} slots busy</source>
      <extracomment>ui/pages/schedulers/diagrams.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>App's Work</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run a Plan</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Quantization Plan</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Size a Serving Pool</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A plan is running. Stop its tasks? You can resume it later.</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stop the Plan</source>
      <extracomment>ui/pages/schedulers/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Plan…</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Example</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>such as 0-3</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Resume</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Skip what the last run finished, and go on from there.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rehearse</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Schedule pauses in place of the commands.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stop</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open or drop a YAML or JSON plan. Opening it runs nothing.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stop the running plan before opening another.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Plan</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: {tasks:,} tasks in {waves:,} waves. Nothing runs until you press Run; check the commands below.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: {tasks:,} tasks in {waves:,} waves. An earlier run finished {done:,}; Resume skips those.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The file had changed, so nothing ran. This is the new plan; check it.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Task</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wave</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Exit status</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time (s)</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Log of {task}</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rehearsal: simulated pauses stand in for the commands, and no card is used.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stopping every process…</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Running {name}…</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: every task is done.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{task} failed: {cause}. Later waves did not start; Resume goes on from here.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stopped. Resume goes on from here.</source>
      <extracomment>ui/pages/schedulers/plan_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Card {card}</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No cards yet</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>idle</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting: {count:,}</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Requests</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} more</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>first come, first served</source>
      <extracomment>ui/pages/schedulers/pool_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Linear weights</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Flex smoothing</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Experts divided among the workers</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your own program. {layer} and {modules} are filled in for each task.</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Plan…</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Workers</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Speed-up (×)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shared queue</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Round-robin</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Model…</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Flow</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected speed-up, if time follows the number of weights and syncing is free</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Plan</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model config or safetensors index</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: {tasks:,} tasks in {waves:,} waves. Estimated speed-up on {workers} workers: {speedup:.1f}×.</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shared queue (×)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Round-robin (×)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Efficiency (%)</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Workers: {workers}
Shared queue: {shared_queue:.2f}×
Round-robin: {round_robin:.2f}×</source>
      <extracomment>ui/pages/schedulers/quantization_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Play</source>
      <extracomment>ui/pages/schedulers/replay.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Restart</source>
      <extracomment>ui/pages/schedulers/replay.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Speed</source>
      <extracomment>ui/pages/schedulers/replay.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pause</source>
      <extracomment>ui/pages/schedulers/replay.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated time {seconds:,.2f} s, {arrived:,} of {requests:,} requests</source>
      <extracomment>ui/pages/schedulers/replay.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Largest</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preferred</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Delay</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Input token</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Output token</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slots per card</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Callers</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slots per job</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Batches</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Extra row</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Load</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rate</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Load factor</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Service</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Per request</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sharing a card</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The count in instance_group: threads that borrow slots for a batch.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>instance_exec_blocks: the slots that share the rows of a batch.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slots share their card's cores. A job takes this much longer for each other busy slot on its card. The starting value is a guess: measure your model.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dynamic</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>none</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A batch takes its longest request's time, plus this share of the time of each other request. The starting value is a guess: measure your model.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replay the trace at this many times its own rate.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preferred sizes are whole numbers, such as 4, 8.</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>As given</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Exponential</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From the trace</source>
      <extracomment>ui/pages/schedulers/serving_form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find the Smallest Pool</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use This Pool</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Config…</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Config…</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Trace…</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most cards</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most slots per card</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Target p99</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Config</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Triton model config</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Request trace</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated on {pool}: {figures}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In simulation, the smallest pool that meets the target is {pool}: {figures}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In simulation, no pool of this sweep meets the target. The closest is {pool}: {figures}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>More cards cannot help: the service times alone have a p99 of {time}.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The config runs on every card without saying how many there are. Set Cards.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only the first {used:,} of {count:,} requests are used.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The trace has no service times. The figures are only as good as those that you give above.</source>
      <extracomment>ui/pages/schedulers/serving_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>p50 {p50}, p99 {p99}, utilisation {utilisation}, mean batch {batch:.1f}, rejected {rejected:,}</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{cards} × {slots} (cards × slots)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Target</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated p50 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated p99 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated utilisation (%)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A line for each number of slots per card; a ring marks the smallest pool that meets the target. Click a point, or double-click a row, to use that pool.</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>p50 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>p99 (ms)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Utilisation (%)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Served (/s)</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rejected</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Meets the target</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Yes</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No</source>
      <extracomment>ui/pages/schedulers/sweep_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Busy slots</source>
      <extracomment>ui/pages/schedulers/timelines.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At {seconds:,.3f} s
{busy} of {slots} slots busy, {waiting:,} waiting</source>
      <extracomment>ui/pages/schedulers/timelines.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Worker</source>
      <extracomment>ui/pages/schedulers/timelines.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No tasks yet</source>
      <extracomment>ui/pages/schedulers/wave_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wave {number}</source>
      <extracomment>ui/pages/schedulers/wave_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>serial</source>
      <extracomment>ui/pages/schedulers/wave_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Play Example</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Work</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Example: the real schedulers on simulated cards, with pauses for tasks. Open a profile to see real work.</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This computer</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rankscope's own loading and analysis. Each task leases one of its worker slots.</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>None yet</source>
      <extracomment>ui/pages/schedulers/work_tab.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank in detail</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Operators Against Its Peers</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Longest Idle Gaps</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No verdict yet</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The votes are ready in the second view.</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading…</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These ranks were not loaded.</source>
      <extracomment>ui/pages/slow_ranks/findings_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All, or 0-3,8</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Duration (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The rank that the others wait for waits least, so it shows blue.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Flagged Collectives</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Late ranks</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Votes per Rank</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time Spent Waiting</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A vote can blame a rank that only passes a delay on; the findings do not.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting times appear with the verdict.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Late rank</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Operation</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Min (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Median (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Max (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Std (µs)</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No collective is flagged for this step and these ranks.</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Duration</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank, in {operation}</source>
      <extracomment>ui/pages/slow_ranks/votes_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Last to arrive: how much longer the others spent in each group, per step. Slow Ranks traces the cause.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Advice</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no advice while comparing. Untick “Against the baseline” to see it.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The ranks' operations do not pair up, so no advice is drawn from their times.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This profile has no step times. Open the rank folders, with the profiler's step table.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Enter the strategy for advice on hosts, stages and overlap.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No tensor-parallel group crosses hosts. Open a profile for advice from its numbers.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing stands out in this layout.</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cell</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{kind} wait (ms)</source>
      <extracomment>ui/pages/strategy/advice_panel.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dimension</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find a rank</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>(!) culprit</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zoom out</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zoom in</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fit</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show every column</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Frames</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Colour</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expand</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Collapse</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use as Lower Bound</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use as Upper Bound</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open in Communication</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copy Attributes</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a cell to see its groups, double-click to expand it. Drag to pan; Ctrl + wheel zooms.</source>
      <extracomment>ui/pages/strategy/board.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Range (ms)</source>
      <extracomment>ui/pages/strategy/colouring.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lower bound</source>
      <extracomment>ui/pages/strategy/colouring.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Upper bound</source>
      <extracomment>ui/pages/strategy/colouring.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>None</source>
      <extracomment>ui/pages/strategy/colouring.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{kind}: ranks {ranks}</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: ranks {ranks}</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {ranks} ({name})</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host: {names}</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Culprit: rank {ranks} ({cause})</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No data in this profile</source>
      <extracomment>ui/pages/strategy/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pipeline stages</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks that split each layer's tensors</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks that split the sequence</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Data replicas</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks that split the experts. It regroups the same ranks and does not add any.</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks that split each expert's tensors</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>folded</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>legacy</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Megatron-Core folds its experts from version 0.10 on.</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>2D TP</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Generate</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Algorithm</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Experts</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>TP × CP × DP × PP ({size}) must be at least the number of ranks in the profile ({ranks})</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks: {size}</source>
      <extracomment>ui/pages/strategy/form.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank grid</source>
      <extracomment>ui/pages/strategy/grid_view.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Order by</source>
      <extracomment>ui/pages/strategy/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Top</source>
      <extracomment>ui/pages/strategy/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Computation and communication</source>
      <extracomment>ui/pages/strategy/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Position</source>
      <extracomment>ui/pages/strategy/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only ranks {ranks}.</source>
      <extracomment>ui/pages/strategy/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sums of {count} steps.</source>
      <extracomment>ui/pages/strategy/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Plan without the profile</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Discard my entry</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New job from this strategy</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks per host</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Parallel strategy</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Laying out the ranks</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This profile does not record its strategy, and its communication does not settle it. Enter the sizes and press Generate, or record them with the profiler's add_metadata_json("distributed_args", …).</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Planned layout: {strategy}. Change the sizes and press Generate.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Entered by you: {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The profile records {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its traffic suggests {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Recorded: {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Inferred from the communication: {strategy}.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This may be wrong: the ranks' operations do not pair up.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This strategy contradicts the profile, so the layout below may mislead.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Contradiction</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The layout could not be drawn: {reason}</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancelled. Press Generate to lay the ranks out.</source>
      <extracomment>ui/pages/strategy/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank Group</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Order By</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step times appear once the kernels have been read.</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Computing (ms)</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Communication (ms)</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Overlapped (ms)</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Free (ms)</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Computing (%)</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Communication (%)</source>
      <extracomment>ui/pages/summary/overview.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show All Warnings</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Working out the verdict…</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Top-voted ranks</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank}: {count:,}</source>
      <extracomment>ui/pages/summary/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Timeline</source>
      <extracomment>ui/pages/timeline/canvas.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unpin this rank</source>
      <extracomment>ui/pages/timeline/canvas.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pin this rank at the top</source>
      <extracomment>ui/pages/timeline/canvas.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host call</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Data loading</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kernel</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Start</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Last to arrive</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>unknown: no partner was found</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Peer</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank} on {host}</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>≉ Its clock could not be aligned with the other ranks'.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its clock runs {shift} ahead; corrected.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its clock runs {shift} behind; corrected.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Late by (µs)</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting (µs)</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Transfer (µs)</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compute appears once the kernels have been read.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No communication operations were recorded, so no waiting can be shown.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No kernels for ranks {ranks}: keep their main DBs or kernel_details.csv to see compute.</source>
      <extracomment>ui/pages/timeline/describing.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Laying out the timeline</source>
      <extracomment>ui/pages/timeline/index.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pan: drag, Shift + wheel, ← → or A D
Zoom: Ctrl + wheel, + − or W S; drag along the ruler to measure and zoom
Everything: Home    The picked span: F or double-click
Select a rank: click its name, or ↑ ↓    Pin it: P
Previous or next operation: , .    Kernel or pause: &lt; &gt;    Step: [ ]
Search: Ctrl + F, then Enter or F3    Close the details: Esc</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as 0-3,8</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compact lanes</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unmatched</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save an image or export a trace</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The timeline is not shown</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Laying out the timeline…</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show everything</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pinned</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reset Zoom</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unpin All</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Trace…</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are no communication operations, and the kernels have not been read yet.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This profile has no communication operations and no kernels. Keep each rank's main DB, or its communication.json and kernel_details.csv.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing to put on a timeline</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Laying it out was cancelled. Use File &gt; Reload to try again.</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks {ranks} are not in this profile</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export Trace</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks to export, such as 0-3,8:</source>
      <extracomment>ui/pages/timeline/page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing recorded</source>
      <extracomment>ui/pages/timeline/painting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{time} in view</source>
      <extracomment>ui/pages/timeline/painting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank {rank} arrives last</source>
      <extracomment>ui/pages/timeline/painting.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Host pause</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Search names</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Previous match</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Next match</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} found</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{at:,} of {count:,}</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pin Members</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zoom to It</source>
      <extracomment>ui/pages/timeline/panels.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>built in</source>
      <extracomment>ui/recents.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keyboard Shortcuts</source>
      <extracomment>ui/shortcuts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Next control</source>
      <extracomment>ui/shortcuts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Previous control</source>
      <extracomment>ui/shortcuts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Menu key</source>
      <extracomment>ui/shortcuts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Menu of a table, chart or profile</source>
      <extracomment>ui/shortcuts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Close a profile, or forget a recent one</source>
      <extracomment>ui/shortcuts.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Recent profiles</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remove from the List</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A cluster folder, rank folders, single files, or a .zip or .tar.gz. Rankscope only reads them.</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An AIHC job, a plan, a Triton config, a request trace or a model config opens on its own page.</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drop a cluster profile here</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Learn which rank is slow, why, and what it costs.</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Folder…</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Try the Simulated Demo</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open Files…</source>
      <extracomment>ui/start_page.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ready</source>
      <extracomment>ui/status_bar.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Saving {file}</source>
      <extracomment>ui/widgets/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Image</source>
      <extracomment>ui/widgets/files.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Next step: {advice}</source>
      <extracomment>ui/widgets/finding_card.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Worst Moment</source>
      <extracomment>ui/widgets/finding_card.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ratio (%)</source>
      <extracomment>ui/widgets/ratio_bars.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Against the baseline</source>
      <extracomment>ui/widgets/steps.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Baseline step</source>
      <extracomment>ui/widgets/steps.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copy</source>
      <extracomment>ui/widgets/table.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export CSV…</source>
      <extracomment>ui/widgets/table.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export CSV</source>
      <extracomment>ui/widgets/table.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Summary</source>
      <extracomment>ui/window.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Slow Ranks</source>
      <extracomment>ui/window.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Strategy</source>
      <extracomment>ui/window.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Schedulers</source>
      <extracomment>ui/window.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pages</source>
      <extracomment>ui/window.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>◐ Theme</source>
      <extracomment>ui/window.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not recognised, and so not opened: {files}</source>
      <extracomment>ui/window.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Looking in the cache</source>
      <extracomment>workspace/cache.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Settings cannot be read or kept: {reason}</source>
      <extracomment>workspace/settings.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>another version of Rankscope wrote it</source>
      <extracomment>workspace/settings.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The settings file could not be used ({reason}). It is kept as {file}, and the defaults apply.</source>
      <extracomment>workspace/settings.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is damaged, cut short, or not a zip or tar archive ({reason})</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unpacking {file} (MB)</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} needs a password; unpack it first</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it goes on after its last readable entry</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds more than {size:g} GB or {count:,} files; unpack it yourself and open the folder</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is not enough free space in {folder} to unpack {file}</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} was refused: its entry {name} points outside the archive</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is over {limit} folders deep</source>
      <extracomment>workspace/unpacking.py</extracomment>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
