"""The names that NumPy 1 had in several modules, under the public module that still has them."""

_TOP_LEVEL = """
    abs absolute add all allclose amax amin angle any append apply_along_axis apply_over_axes
    arange arccos arccosh arcsin arcsinh arctan arctan2 arctanh argmax argmin argpartition
    argsort argwhere around array array2string array_equal array_equiv array_repr array_split
    array_str asanyarray asarray asarray_chkfinite ascontiguousarray asfortranarray asmatrix
    atleast_1d atleast_2d atleast_3d average bartlett base_repr binary_repr bincount bitwise_and
    bitwise_not bitwise_or bitwise_xor blackman block bmat bool_ broadcast broadcast_arrays
    broadcast_shapes broadcast_to busday_count busday_offset busdaycalendar byte bytes_ c_
    can_cast cbrt cdouble ceil character choose clip clongdouble column_stack common_type
    complex128 complex256 complex64 complexfloating compress concatenate conj conjugate convolve
    copy copysign copyto corrcoef correlate cos cosh count_nonzero cov cross csingle cumprod
    cumsum datetime64 datetime_as_string datetime_data deg2rad degrees delete diag diag_indices
    diag_indices_from diagflat diagonal diff digitize divide divmod dot double dsplit dstack
    dtype e ediff1d einsum einsum_path empty empty_like equal errstate euler_gamma exp exp2
    expand_dims expm1 extract eye fabs False_ fill_diagonal finfo fix flatiter flatnonzero
    flexible flip fliplr flipud float128 float16 float32 float64 float_power floating floor
    floor_divide fmax fmin fmod format_float_positional format_float_scientific frexp
    from_dlpack frombuffer fromfile fromfunction fromiter frompyfunc fromregex fromstring full
    full_like gcd generic genfromtxt geomspace get_include get_printoptions getbufsize geterr
    geterrcall gradient greater greater_equal half hamming hanning heaviside histogram
    histogram2d histogram_bin_edges histogramdd hsplit hstack hypot i0 identity iinfo imag
    index_exp indices inexact inf info inner insert int16 int32 int64 int8 int_ intc integer
    interp intersect1d intp invert is_busday isclose iscomplex iscomplexobj isfinite isfortran
    isin isinf isnan isnat isneginf isposinf isreal isrealobj isscalar issubdtype iterable ix_
    kaiser kron lcm ldexp left_shift less less_equal lexsort linspace little_endian load loadtxt
    log log10 log1p log2 logaddexp logaddexp2 logical_and logical_not logical_or logical_xor
    logspace longdouble longlong mask_indices matmul matrix max maximum may_share_memory mean
    median memmap meshgrid mgrid min min_scalar_type minimum mintypecode mod modf moveaxis
    multiply nan nan_to_num nanargmax nanargmin nancumprod nancumsum nanmax nanmean nanmedian
    nanmin nanpercentile nanprod nanquantile nanstd nansum nanvar ndarray ndenumerate ndim
    ndindex nditer negative nested_iters newaxis nextafter nonzero not_equal number object_
    ogrid ones ones_like outer packbits pad partition percentile pi piecewise place poly poly1d
    polyadd polyder polydiv polyfit polyint polymul polysub polyval positive power printoptions
    prod promote_types ptp put put_along_axis putmask quantile r_ rad2deg radians ravel
    ravel_multi_index real real_if_close recarray reciprocal record remainder repeat require
    reshape resize result_type right_shift rint roll rollaxis roots rot90 round s_ save savetxt
    savez savez_compressed ScalarType sctypeDict searchsorted select set_printoptions setbufsize
    setdiff1d seterr seterrcall setxor1d shape shares_memory short show_config show_runtime sign
    signbit signedinteger sin sinc single sinh size sort sort_complex spacing split sqrt square
    squeeze stack std str_ subtract sum swapaxes take take_along_axis tan tanh tensordot tile
    timedelta64 trace transpose tri tril tril_indices tril_indices_from trim_zeros triu
    triu_indices triu_indices_from True_ true_divide trunc typecodes typename ubyte ufunc uint
    uint16 uint32 uint64 uint8 uintc uintp ulonglong union1d unique unpackbits unravel_index
    unsignedinteger unwrap ushort vander var vdot vectorize void vsplit vstack where zeros
    zeros_like
"""
_CHAR = """
    add array asarray capitalize center chararray compare_chararrays count decode encode endswith
    equal expandtabs find greater greater_equal index isalnum isalpha isdecimal isdigit islower
    isnumeric isspace istitle isupper join less less_equal ljust lower lstrip mod multiply
    not_equal partition replace rfind rindex rjust rpartition rsplit rstrip split splitlines
    startswith str_len strip swapcase title translate upper zfill
"""
_REC = """
    array find_duplicate format_parser fromarrays fromfile fromrecords fromstring recarray record
"""
_LINALG = """
    LinAlgError cholesky cond det eig eigh eigvals eigvalsh inv lstsq matrix_power matrix_rank
    multi_dot norm pinv qr slogdet solve svd tensorinv tensorsolve
"""
_FFT = "fft fft2 fftfreq fftn fftshift ifft ifft2 ifftn ifftshift rfftfreq"
_TESTING = """
    HAS_REFCOUNT IS_PYPY IgnoreException KnownFailureException SkipTest assert_ assert_allclose
    assert_almost_equal assert_approx_equal assert_array_almost_equal assert_array_almost_equal_nulp
    assert_array_compare assert_array_equal assert_array_less assert_array_max_ulp assert_equal
    assert_no_gc_cycles assert_no_warnings assert_raises assert_raises_regex assert_string_equal
    assert_warns build_err_msg clear_and_catch_warnings decorate_methods jiffies measure memusage
    print_assert_equal rundocs runstring suppress_warnings tempdir temppath verbose
"""

PUBLIC = {
    "numpy": frozenset(_TOP_LEVEL.split()),
    "numpy.char": frozenset(_CHAR.split()),
    "numpy.rec": frozenset(_REC.split()),
    "numpy.linalg": frozenset(_LINALG.split()),
    "numpy.fft": frozenset(_FFT.split()),
    "numpy.testing": frozenset(_TESTING.split()),
}
