"""The names of the runtime that the recorded releases did not have yet."""

from reference_runtime.releases.history import added_in

LACKING = {
    "1.8": {
        "torch": """
            UntypedStorage adjoint alias_copy aminmax arctan2 argwhere as_strided_copy
            as_strided_scatter asarray bitwise_left_shift bitwise_right_shift broadcast_shapes
            broadcast_to column_stack concat concatenate conj_physical conj_physical_ copysign
            corrcoef cov cumulative_trapezoid diagonal_copy diagonal_scatter diff dsplit e
            empty_permuted expand_copy fill float_power fmax fmin frexp from_dlpack
            get_default_device gradient hsplit igamma igammac index_reduce inf inner is_conj is_neg
            isin kron ldexp ldexp_ moveaxis msort nan nan_to_num nan_to_num_ nanmean nanmedian
            narrow_copy nonzero_static permute permute_copy pi pixel_unshuffle positive put ravel
            resolve_conj resolve_neg rms_norm row_stack scatter_reduce select_copy select_scatter
            set_default_device sinc sinc_ slice_scatter special split_copy split_with_sizes_copy
            squeeze_copy swapaxes swapdims t_copy take_along_dim tensor_split tile to_dlpack
            transpose_copy trapezoid unbind_copy unflatten unfold_copy unravel_index unsqueeze_copy
            view_as_complex_copy view_as_real_copy view_copy vsplit xlogy xlogy_
        """,
        "torch.Tensor": """
            H adjoint aminmax arctan2 arctan2_ argwhere as_strided_scatter bitwise_left_shift
            bitwise_left_shift_ bitwise_right_shift bitwise_right_shift_ broadcast_to cdouble cfloat
            conj_physical conj_physical_ copysign copysign_ corrcoef cov cumprod_ cumsum_
            diagonal_scatter diff dsplit float_power float_power_ fmax fmin frexp hsplit igamma
            igamma_ igammac igammac_ index_reduce index_reduce_ inner is_conj is_cpu is_neg itemsize
            kron ldexp ldexp_ mH mT moveaxis msort nan_to_num nan_to_num_ nanmean nanmedian nbytes
            new_empty_strided nonzero_static positive put ravel resolve_conj resolve_neg
            scatter_reduce scatter_reduce_ select_scatter sinc sinc_ slice_scatter swapaxes
            swapaxes_ swapdims swapdims_ take_along_dim tensor_split tile untyped_storage vsplit
            xlogy xlogy_
        """,
        "torch.nn.functional": """
            dropout1d gaussian_nll_loss huber_loss lp_pool3d mish pixel_unshuffle rms_norm
            scaled_dot_product_attention
        """,
    },
    "1.5": {
        "torch": """
            absolute acosh acosh_ amax amin arccos arccos_ arccosh arccosh_ arcsin arcsin_ arcsinh
            arcsinh_ arctan arctan_ arctanh arctanh_ asinh asinh_ atanh atanh_ atleast_1d atleast_2d
            atleast_3d bitwise_and bitwise_or block_diag bucketize cdouble cfloat channel_shuffle
            channels_last_3d clip clip_ complex count_nonzero cummax cummin deg2rad deg2rad_ divide
            dstack exp2 exp2_ fix fix_ fliplr flipud floor_divide gcd gcd_ greater greater_equal
            heaviside hstack hypot i0 i0_ isneginf isposinf isreal istft kaiser_window lcm lcm_ less
            less_equal linalg logaddexp logaddexp2 logcumsumexp logical_and logical_or logit logit_
            matrix_exp maximum minimum movedim multiply nanquantile nansum negative negative_
            nextafter not_equal outer polar quantile rad2deg rad2deg_ searchsorted sgn signbit
            square square_ subtract true_divide unsafe_chunk unsafe_split vdot view_as_complex
            view_as_real vstack
        """,
        "torch.Tensor": """
            absolute absolute_ acosh acosh_ amax amin arccos arccos_ arccosh arccosh_ arcsin arcsin_
            arcsinh arcsinh_ arctan arctan_ arctanh arctanh_ asinh asinh_ atanh atanh_ bitwise_and
            bitwise_and_ bitwise_or bitwise_or_ clip clip_ count_nonzero cummax cummin deg2rad
            deg2rad_ divide divide_ exp2 exp2_ fix fix_ fliplr flipud floor_divide floor_divide_ gcd
            gcd_ greater greater_ greater_equal greater_equal_ heaviside heaviside_ hypot hypot_ i0
            i0_ isfinite isinf isnan isneginf isposinf isreal istft lcm lcm_ less less_ less_equal
            less_equal_ logaddexp logaddexp2 logcumsumexp logical_and logical_and_ logical_or
            logical_or_ logit logit_ matrix_exp maximum minimum movedim multiply multiply_
            nanquantile nansum negative negative_ nextafter nextafter_ not_equal not_equal_ outer
            quantile rad2deg rad2deg_ sgn sgn_ signbit square square_ subtract subtract_ true_divide
            true_divide_ unsafe_chunk unsafe_split vdot
        """,
        "torch.nn.functional": """
            channel_shuffle hardsigmoid hardswish silu triplet_margin_with_distance_loss
        """,
        "torch.nn.init": """
            trunc_normal_
        """,
    },
    "1.1": {
        "torch": """
            BFloat16Tensor BoolTensor angle bfloat16 bitwise_not bitwise_xor bool can_cast
            cartesian_prod cdist channels_last cholesky_inverse cholesky_solve combinations conj
            contiguous_format frac_ imag index_add index_copy index_fill logical_not logical_xor
            lstsq lu lu_solve lu_unpack masked_fill masked_scatter max_pool1d max_pool2d max_pool3d
            memory_format neg_ preserve_format promote_types real reciprocal_ repeat_interleave
            result_type scalar_tensor scatter scatter_add seed solve std_mean trapz triangular_solve
            tril_indices triu_indices unique_consecutive var_mean
        """,
        "torch.Tensor": """
            T angle bfloat16 bitwise_not bitwise_not_ bitwise_xor bitwise_xor_ bool cholesky_inverse
            cholesky_solve conj fill_diagonal_ imag logical_not logical_not_ logical_xor
            logical_xor_ lstsq lu lu_solve real repeat_interleave solve sum_to_size triangular_solve
            unflatten unique_consecutive
        """,
        "torch.nn.functional": """
            gelu one_hot
        """,
    },
}
"""By the release after a recorded one, and by namespace, what was absent at least until then."""

for _release, _namespaces in LACKING.items():
    for _namespace, _names in _namespaces.items():
        added_in(_release, *(f"{_namespace}.{name}" for name in _names.split()))
