"""Hypothesis strategies that draw valid parallel strategies."""

from hypothesis import strategies as st

from rankscope.strategy import Algorithm, Strategy


def divisors(number):
    return st.sampled_from([each for each in range(1, number + 1) if number % each == 0])


@st.composite
def mindspeed_options(draw, tp, cp):
    options = {"cp_algo": draw(st.sampled_from(["", "ulysses_cp_algo", "megatron_cp_algo", "hybrid_cp_algo"]))}
    if cp > 1:
        degree = draw(divisors(cp).filter(lambda each: each < cp)) if "hybrid" in options["cp_algo"] else 1
        ring = cp // degree
        options |= {"ulysses_degree": degree, "win_size": draw(divisors(ring).filter(lambda each: each < ring))}
    if draw(st.booleans()):
        options |= {"use_tp2d": True, "nd1_dim1": draw(divisors(tp)), "nd2_dim1": draw(divisors(tp))}
    return options


@st.composite
def valid_strategies(draw, algorithms=tuple(Algorithm)):
    algorithm = draw(st.sampled_from(algorithms))
    tp, cp, dp, pp = (draw(st.sampled_from([1, 2, 3, 4, 6])) for _ in range(4))
    if algorithm is Algorithm.MINDIE:
        cp = cp if dp == 1 else 1
        ep = draw(divisors(tp * cp * dp))
        extras = {"ep": ep, "moe_tp": tp * cp * dp // ep}
    elif algorithm is Algorithm.VLLM:
        extras = {"ep": draw(st.sampled_from([1, tp * cp * draw(divisors(dp))]))}
    elif algorithm is Algorithm.MINDSPEED:
        extras = {"ep": draw(divisors(dp * cp)), "mindspeed": draw(mindspeed_options(tp, cp))}
    elif draw(st.booleans()) or (algorithm is Algorithm.MEGATRON_PP_FIRST and pp > 1):
        extras = {"ep": draw(divisors(dp)), "expert_layout": "legacy"}
    else:
        etp = draw(divisors(tp * cp * dp))
        extras = {"ep": draw(divisors(tp * cp * dp // etp)), "etp": etp, "expert_layout": "folded"}
    return Strategy(algorithm, tp=tp, cp=cp, dp=dp, pp=pp, **extras)
