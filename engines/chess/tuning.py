"""How the shared search prunes in chess."""

from engines.core.tuning import Tuning

TUNING = Tuning(
    max_height=200,
    follow_size=768,
    facets=3,
    aspiration=8,
    threat_extension=2,
    static_depth=9,
    static_margin=50,
    razor_margin=200,
    null_reduction=4,
    null_margin=130,
    probcut_margin=140,
    iir_depth=4,
    singular_depth=6,
    singular_margin=12,
    late_moves=4,
    late_growth=16,
    futility_base=100,
    futility_margin=65,
    history_margin=2200,
    quiet_loss=22,
    noisy_loss=90,
    reduction_scale=400,
    reduction_base=750,
    quiescence_margin=100,
)
