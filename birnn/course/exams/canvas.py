"""El banco de preguntas para Canvas: un zip de QTI 1.2, con un cuestionario por categoría."""

import hashlib
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from birnn.course.exams.bank import Bank, Item
from birnn.course.exams.problem import decimal

SUFFIX = ".zip"
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
RESPONSE = "response1"


def export(bank: Bank) -> bytes:
    manifest = Element("manifest", identifier=_ident(bank), xmlns=PACKAGE)
    SubElement(manifest, "organizations")
    resources = SubElement(manifest, "resources")
    files = {"imsmanifest.xml": manifest}
    for category, items in bank.items():
        ident = _ident(category, items)
        name = f"{ident}/{ident}.xml"
        resource = SubElement(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
        SubElement(resource, "file", href=name)
        files[name] = Element("questestinterop", xmlns=QTI)
        assessment = SubElement(files[name], "assessment", ident=ident, title=category)
        SubElement(assessment, "section", ident="root_section").extend(map(_item, items))
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, root in files.items():
            xml = tostring(root, encoding="utf-8", xml_declaration=True)
            archive.writestr(ZipInfo(name), xml, ZIP_DEFLATED)
    return data.getvalue()


def _ident(*content: object) -> str:
    """Depende del contenido: importar otro banco no sustituye las preguntas del anterior."""
    return "birnn" + hashlib.sha256(ascii(content).encode()).hexdigest()[:24]


def _item(item: Item) -> Element:
    element = Element("item", ident=_ident(item), title=item.name)
    metadata = _path(element, "itemmetadata", "qtimetadata")
    kind = "multiple_choice_question" if item.options else "numerical_question"
    for label, entry in [("question_type", kind), ("points_possible", "1")]:
        field = SubElement(metadata, "qtimetadatafield")
        SubElement(field, "fieldlabel").text = label
        SubElement(field, "fieldentry").text = entry
    presentation = SubElement(element, "presentation")
    _material(presentation, item.text)
    processing = SubElement(element, "resprocessing")
    limits = {"maxvalue": "100", "minvalue": "0", "varname": "SCORE", "vartype": "Decimal"}
    SubElement(SubElement(processing, "outcomes"), "decvar", limits)
    if item.options:
        _choices(item, element, presentation, processing)
    else:
        _number(item, element, presentation, processing)
    return element


def _choices(item: Item, element: Element, presentation: Element, processing: Element) -> None:
    response = SubElement(presentation, "response_lid", ident=RESPONSE, rcardinality="Single")
    choices = SubElement(response, "render_choice")
    for number, option in enumerate(item.options, 1):
        _material(SubElement(choices, "response_label", ident=str(number)), option.text)
        _compare(_feedback(element, processing, f"{number}_fb", option.why), "varequal", number)
    right = [option.right for option in item.options].index(True) + 1
    _compare(_full_marks(processing), "varequal", right)


def _number(item: Item, element: Element, presentation: Element, processing: Element) -> None:
    response = SubElement(presentation, "response_str", ident=RESPONSE, rcardinality="Single")
    blank = SubElement(response, "render_fib", fibtype="Decimal")
    SubElement(blank, "response_label", ident="answer1")
    SubElement(_feedback(element, processing, "general_fb", item.solution), "other")
    either = SubElement(_full_marks(processing), "or")
    _compare(either, "varequal", decimal(item.value))
    margin = SubElement(either, "and")
    _compare(margin, "vargte", decimal(item.value - item.tolerance))
    _compare(margin, "varlte", decimal(item.value + item.tolerance))


def _feedback(element: Element, processing: Element, ident: str, html: str) -> Element:
    """Añade un comentario, y devuelve dónde escribir cuándo se muestra."""
    _material(_path(SubElement(element, "itemfeedback", ident=ident), "flow_mat"), html)
    rule = SubElement(processing, "respcondition", {"continue": "Yes"})
    condition = SubElement(rule, "conditionvar")
    SubElement(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    return condition


def _full_marks(processing: Element) -> Element:
    """Devuelve dónde escribir cuándo es correcta la respuesta."""
    rule = SubElement(processing, "respcondition", {"continue": "No"})
    condition = SubElement(rule, "conditionvar")
    SubElement(rule, "setvar", action="Set", varname="SCORE").text = "100"
    return condition


def _compare(parent: Element, relation: str, value: object) -> None:
    SubElement(parent, relation, respident=RESPONSE).text = str(value)


def _material(parent: Element, html: str) -> None:
    SubElement(SubElement(parent, "material"), "mattext", texttype="text/html").text = html


def _path(parent: Element, *tags: str) -> Element:
    for tag in tags:
        parent = SubElement(parent, tag)
    return parent
