# ruff: noqa: E501
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birnn.text.aloud import read_aloud
from birnn.text.letters import spoken

READINGS = """
21 mensajes | veintiún mensajes
1 llamada y 1 mensaje | una llamada y un mensaje
31 días, 21 veces, 1 problema | treinta y un días veintiuna veces un problema
1 artista, 1 revista, 1 lista | un artista una revista una lista
200 personas, 200 millones, 200 mil casas | doscientas personas doscientos millones doscientas mil casas
201.500.000 personas | doscientos un millones quinientas mil personas
21000 o 21 mil | veintiún mil o veintiún mil
Marque 1 para salir, o 21. | marque uno para salir o veintiuno
La opción 1 permite salir | la opción uno permite salir
el 21 llegó | el veintiuno llegó
3,5 y 3.14 y 0,05 y 0,125 | tres coma cinco y tres punto catorce y cero coma cero cinco y cero coma uno dos cinco
1.234,5 o 1,234.5 | mil doscientos treinta y cuatro coma cinco o mil doscientos treinta y cuatro punto cinco
10 000 años | diez mil años
50% o 21 % | cincuenta por ciento o veintiuno por ciento
el 1.º, la 2ª, el 3er día | el primero la segunda el tercer día
el 1.º piso, la 21.ª vez, 5to | el primer piso la vigésima primera vez quinto
a la 1:00, a las 21:05 h | a la una en punto a las veintiuna y cinco
a la 1 | a la una
de 9:00-14:30 | de nueve en punto a catorce y treinta
15/03/2024 o 2024-03-01 | quince de marzo de dos mil veinticuatro o uno de marzo de dos mil veinticuatro
1 €, 21€ y 12,50 € | un euro veintiún euros y doce euros con cincuenta
$1, $5.00, £21 y $20 MXN | un dólar cinco dólares veintiuna libras y veinte pesos
$2 millones o 1.000.000 € | dos millones de dólares o un millón de euros
-5 °C, 1° y 36,5ºC | menos cinco grados centígrados un grado y treinta y seis coma cinco grados centígrados
2+2=4 & 7 - 1 | dos más dos igual a cuatro y siete menos uno
5-10 km a 1 km/h | cinco a diez kilómetros a un kilómetro por hora
5 minutos, 3 lunas | cinco minutos tres lunas
007 o 91234567 | cero cero siete o nueve uno dos tres cuatro cinco seis siete
COVID-19, B12, n.º 4 | covid diecinueve b doce número cuatro
½ o 3/4 o 5/8 | un medio o tres cuartos o cinco barra ocho
versión 1.2.3 | versión uno punto dos punto tres
"""


@pytest.mark.parametrize("line", READINGS.strip().splitlines(), ids=lambda line: line[:20])
def test_readings_by_hand(line):
    written, said = line.split(" | ")
    assert spoken(read_aloud(written)) == said


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("0123456789 .,:/-%$€°+ºam", max_size=30))
def test_no_figure_or_symbol_is_left_unread(text):
    assert not set(read_aloud(text)) & set("0123456789%$€°+/")


def test_an_unknown_symbol_is_not_dropped():
    with pytest.raises(ValueError, match="≠"):
        read_aloud("2 ≠ 3")
