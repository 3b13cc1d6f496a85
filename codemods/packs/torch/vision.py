"""torchvision: `pretrained=`, and what it removed."""

import ast
from collections.abc import Iterator

from codemods.packs.torch.by_hand import ByHand, within
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.signature import Signature
from codemods.python.upgrades import COMPUTED, Call, Fate, Renamed
from codemods.python.upgrades.arguments import Arguments, Restate, restated
from codemods.python.upgrades.searches import Site, search
from codemods.releases import Releases

_MODELS = "torchvision.models"
_IMAGENET = "IMAGENET1K_V1"
_DETECTOR = "num_classes pretrained_backbone trainable_backbone_layers"
_SEGMENTER = "num_classes aux_loss pretrained_backbone"


def _family(prefix: str, suffixes: str) -> str:
    return " ".join(prefix + each for each in suffixes.split())


_REGNETS = "400mf 800mf 1_6gf 3_2gf 8gf 16gf 32gf"
_SHUFFLENETS = _family("shufflenet_v2_x", "0_5 1_0 1_5 2_0")
_RESNEXTS = "resnext101_32x8d resnext101_64x4d"

# By module, its classifiers. `pretrained=True` gave each its first ImageNet weights.
_CLASSIFIERS = {
    "alexnet": "alexnet",
    "convnext": _family("convnext_", "tiny small base large"),
    "densenet": _family("densenet", "121 161 169 201"),
    "efficientnet": _family("efficientnet_", "b0 b1 b2 b3 b4 b5 b6 b7 v2_s v2_m v2_l"),
    "googlenet": "googlenet",
    "inception": "inception_v3",
    "maxvit": "maxvit_t",
    "mnasnet": _family("mnasnet", "0_5 0_75 1_0 1_3"),
    "mobilenet": _family("mobilenet_", "v2 v3_large v3_small"),
    "mobilenetv2": "mobilenet_v2",
    "mobilenetv3": _family("mobilenet_v3_", "large small"),
    "regnet": f"{_family('regnet_x_', _REGNETS)} {_family('regnet_y_', _REGNETS)}",
    "resnet": f"{_family('resnet', '18 34 50 101 152')} resnext50_32x4d {_RESNEXTS} "
    "wide_resnet50_2 wide_resnet101_2",
    "shufflenetv2": _SHUFFLENETS,
    "squeezenet": _family("squeezenet1_", "0 1"),
    "swin_transformer": _family("swin_", "t s b v2_t v2_s v2_b"),
    "vgg": _family("vgg", "11 13 16 19 11_bn 13_bn 16_bn 19_bn"),
    "vision_transformer": _family("vit_", "b_16 b_32 l_16 l_32"),
}

# The module, its models, their weights, and their parameters after `progress`.
_BUILDERS = [
    *((module, names, _IMAGENET, "") for module, names in _CLASSIFIERS.items()),
    (
        "detection.faster_rcnn",
        _family(
            "fasterrcnn_",
            "resnet50_fpn resnet50_fpn_v2 mobilenet_v3_large_fpn mobilenet_v3_large_320_fpn",
        ),
        "COCO_V1",
        _DETECTOR,
    ),
    ("detection.fcos", "fcos_resnet50_fpn", "COCO_V1", _DETECTOR),
    ("detection.mask_rcnn", _family("maskrcnn_resnet50_", "fpn fpn_v2"), "COCO_V1", _DETECTOR),
    ("detection.retinanet", _family("retinanet_resnet50_", "fpn fpn_v2"), "COCO_V1", _DETECTOR),
    ("detection.ssd", "ssd300_vgg16", "COCO_V1", _DETECTOR),
    ("detection.ssdlite", "ssdlite320_mobilenet_v3_large", "COCO_V1", _DETECTOR),
    (
        "detection.keypoint_rcnn",
        "keypointrcnn_resnet50_fpn",
        "COCO_V1",
        "num_classes num_keypoints pretrained_backbone trainable_backbone_layers",
    ),
    (
        "segmentation.deeplabv3",
        _family("deeplabv3_", "resnet50 resnet101 mobilenet_v3_large"),
        "COCO_WITH_VOC_LABELS_V1",
        _SEGMENTER,
    ),
    ("segmentation.fcn", "fcn_resnet50 fcn_resnet101", "COCO_WITH_VOC_LABELS_V1", _SEGMENTER),
    (
        "segmentation.lraspp",
        "lraspp_mobilenet_v3_large",
        "COCO_WITH_VOC_LABELS_V1",
        "num_classes pretrained_backbone",
    ),
    ("optical_flow.raft", "raft_large", "C_T_SKHT_V2", ""),
    ("optical_flow.raft", "raft_small", "C_T_V2", ""),
    ("video.mvit", "mvit_v1_b mvit_v2_s", "KINETICS400_V1", ""),
    ("video.resnet", "r3d_18 mc3_18 r2plus1d_18", "KINETICS400_V1", ""),
    ("video.s3d", "s3d", "KINETICS400_V1", ""),
    ("video.swin_transformer", _family("swin3d_", "t s b"), "KINETICS400_V1", ""),
    ("quantization.googlenet", "googlenet", "IMAGENET1K_FBGEMM_V1", "quantize"),
    ("quantization.inception", "inception_v3", "IMAGENET1K_FBGEMM_V1", "quantize"),
    ("quantization.resnet", f"resnet18 resnet50 {_RESNEXTS}", "IMAGENET1K_FBGEMM_V1", "quantize"),
    ("quantization.shufflenetv2", _SHUFFLENETS, "IMAGENET1K_FBGEMM_V1", "quantize"),
    (
        "quantization.mobilenet",
        "mobilenet_v2 mobilenet_v3_large",
        "IMAGENET1K_QNNPACK_V1",
        "quantize",
    ),
]
_BACKBONES = {
    "resnet_fpn_backbone": "norm_layer trainable_layers returned_layers extra_blocks",
    "mobilenet_backbone": "fpn norm_layer trainable_layers returned_layers extra_blocks",
}


def _signature(function: str, parameters: str) -> str:
    return f"{function}({''.join(f'{each}=False, ' for each in parameters.split())}**more)"


def _builders() -> Iterator[tuple[str, str]]:
    """The old signature of each model under each of its names, with its old weights."""
    for module, names, weights, rest in _BUILDERS:
        path = f"{_MODELS}.{module}"
        for function in (*within(path, names), *within(path.rpartition(".")[0], names)):
            yield _signature(function, f"pretrained progress {rest}"), weights
    for name, rest in _BACKBONES.items():
        function = f"{_MODELS}.detection.backbone_utils.{name}"
        yield _signature(function, f"backbone_name pretrained {rest}"), _IMAGENET


_SIGNATURES = dict(_builders())
_WEIGHTS = {text.partition("(")[0]: weights for text, weights in _SIGNATURES.items()}


def _old_weights(call: Call, flag: str) -> str:
    """Template text for the weights that a true flag loaded."""
    function = call.signature.function
    if flag == "pretrained_backbone":
        return '"IMAGENET1K_FEATURES"' if function.endswith("vgg16") else f'"{_IMAGENET}"'
    if call.literal(flag) == "legacy" and "keypoint" in function:
        return '"COCO_LEGACY"'
    weights = f'"{_WEIGHTS.get(function, _IMAGENET)}"'
    if "quantize" not in call.signature.named:
        return weights
    chosen = call.choose("quantize", weights, f'"{_IMAGENET}"')
    is_nested = call.literal("quantize") is call.literal(flag) is COMPUTED
    return f"({chosen})" if is_nested else chosen


def _is_flag(call: Call, name: str) -> bool:
    """Whether a flag is passed. In its position there may be weights already."""
    node = call.argument(name)
    if node is None or call.by_keyword(name):
        return node is not None
    if call.literal(name) is COMPUTED:
        return "weights" not in ast.unparse(node).lower()
    return isinstance(call.literal(name), int) or call.literal(name) == "legacy"


def _weights(call: Call) -> Restate | None:
    flags = [x for x in ("pretrained", "pretrained_backbone") if _is_flag(call, x)]
    if not flags:
        return None
    changes: dict[str, str | None] = {}
    if call.passed("backbone_name"):
        changes["backbone_name"] = "backbone_name=backbone_name"
    for flag in flags:
        chosen = call.choose(flag, _old_weights(call, flag), "None")
        changes[flag] = f"{flag.replace('pretrained', 'weights')}={chosen}"
    unclear = [x for x in flags if call.literal(x) is COMPUTED and not call.by_keyword(x)]
    return Restate(changes, "the positional argument is a flag, and not weights" * bool(unclear))


pretrained = Arguments(
    name="torch/pretrained",
    summary="Models take `weights=`. `pretrained=True` meant the first weights, not the default.",
    calls=list(_SIGNATURES),
    decide=_weights,
    library="torchvision",
    needs="0.13",
)


@search(
    "torch/pretrained-by-name",
    "pretrained",
    library="torchvision",
    fate=Fate.REJECTED,
    needs="0.13",
)
def pretrained_by_name(project: Project, module: Module) -> Iterator[Site]:
    """A classifier that is looked up by its name takes `weights=` in place of `pretrained=`."""
    unbound = Call(project, module, Releases(), Signature("model(*, pretrained, **more)"))
    for node in module.nodes(ast.Call):
        match node.func:
            case ast.Subscript(ast.Attribute(home, "__dict__")) | ast.Call(
                ast.Name("getattr"), [home, _]
            ):
                symbol = project.resolve(module, home)
                if (
                    symbol
                    and _MODELS in symbol.names
                    and (site := restated(unbound, node, _weights))
                ):
                    yield site


_MOVED = [
    ("transforms.functional_tensor", "torchvision.transforms._functional_tensor", "0.15"),
    ("transforms.functional_pil", "torchvision.transforms._functional_pil", "0.15"),
    ("transforms.Scale", "torchvision.transforms.Resize", None),
    ("transforms.RandomSizedCrop", "torchvision.transforms.RandomResizedCrop", None),
    ("models.utils", "torch.hub", None),
]
_BY_HAND = [
    (
        "model_urls",
        tuple(f"{_MODELS}.{module}.model_urls" for module in _CLASSIFIERS),
        "Take the `url` of the model's weights, such as `ResNet18_Weights.IMAGENET1K_V1.url`.",
        Fate.REMOVED,
    ),
    (
        "read_video",
        within("torchvision.io", "read_video read_video_timestamps write_video VideoReader"),
        "torchvision no longer decodes or encodes video; use TorchCodec.",
        Fate.REMOVED,
    ),
    (
        "v2.ToTensor",
        within("torchvision.transforms.v2", "ToTensor functional.to_tensor"),
        "Use `ToImage`, then `ToDtype(torch.float32, scale=True)`, which scales any integer type.",
        Fate.DEPRECATED,
    ),
]

RULES = [
    *(
        Renamed(
            name=f"torch/{old}",
            summary=f"`{new}` replaces `torchvision.{old}`.",
            old=f"torchvision.{old}",
            new=new,
            library="torchvision",
            needs=needs,
        )
        for old, new, needs in _MOVED
    ),
    *(
        ByHand(name=f"torch/{name}", summary=advice, names=names, fate=fate, library="torchvision")
        for name, names, advice, fate in _BY_HAND
    ),
]
