"""Whom each collective waited for. From Level1, HCCL records a `Notify_Wait` on each peer before any data moves."""

from pathlib import Path

from rankscope.files.sqlite import open_database
from rankscope.formatting import MAX_RANK
from rankscope.profiles.handshakes import Handshakes
from rankscope.progress import Progress


def read_handshakes(path: Path, progress: Progress) -> Handshakes:
    with open_database(path, progress) as db:
        if not (
            db.has("COMMUNICATION_TASK_INFO", "opId", "srcRank", "dstRank", "taskType", "globalTaskId")
            and db.has("COMMUNICATION_OP", "opId")
            and db.has("TASK", "globalTaskId")
        ):
            return Handshakes.of()
        # Later waits on a peer are for its data. Beside min(), SQLite takes the other columns from the same row.
        source = f"""(
            SELECT op.startNs AS opStart, piece.dstRank AS groupRank,
                min(task.startNs) AS waitStart, task.endNs AS waitEnd
            FROM COMMUNICATION_TASK_INFO AS piece
            JOIN TASK AS task ON task.globalTaskId = piece.globalTaskId
            JOIN COMMUNICATION_OP AS op ON op.opId = piece.opId
            WHERE piece.taskType IN (SELECT id FROM STRING_IDS WHERE value = 'Notify_Wait')
                AND piece.dstRank BETWEEN 0 AND {MAX_RANK} AND piece.dstRank != piece.srcRank
            GROUP BY piece.opId, piece.dstRank
        )"""
        op_start, group_rank, start, end = db.integers(source, "opStart", "groupRank", "waitStart", "waitEnd")
    return Handshakes.of(len(group_rank), op_start=op_start, group_rank=group_rank, start=start, end=end)
