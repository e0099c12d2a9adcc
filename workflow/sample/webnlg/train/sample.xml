<?xml version="1.0" encoding="utf-8"?>
<!-- Sample data. Everything in it is invented. -->
<benchmark>
  <entries>
    <entry category="Astronaut" eid="Id1" size="2">
      <modifiedtripleset>
        <mtriple>Ilse_Varnock | birthPlace | Tessbury,_Norland</mtriple>
        <mtriple>Ilse_Varnock | employer | Polar_Space_Agency</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Ilse_Varnock" number="1" tag="AGENT-1" type="name">Ilse Varnock</reference>
          <reference entity="Tessbury,_Norland" number="2" tag="PATIENT-1" type="name">Tessbury</reference>
          <reference entity="Ilse_Varnock" number="3" tag="AGENT-1" type="pronoun">She</reference>
          <reference entity="Polar_Space_Agency" number="4" tag="PATIENT-2" type="description">the Polar Space Agency</reference>
        </references>
        <text>Ilse Varnock was born in Tessbury. She works for the Polar Space Agency.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Polar_Space_Agency" number="1" tag="PATIENT-2" type="description">The Polar Space Agency</reference>
          <reference entity="Ilse_Varnock" number="2" tag="AGENT-1" type="name">Ilse Varnock</reference>
          <reference entity="Ilse_Varnock" number="3" tag="AGENT-1" type="pronoun">her</reference>
          <reference entity="Tessbury,_Norland" number="4" tag="PATIENT-1" type="name">Tessbury , Norland</reference>
        </references>
        <text>The Polar Space Agency employs Ilse Varnock, and her birthplace is Tessbury, Norland.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id2" size="3">
      <modifiedtripleset>
        <mtriple>Ilse_Varnock | birthPlace | Tessbury,_Norland</mtriple>
        <mtriple>Ilse_Varnock | employer | Polar_Space_Agency</mtriple>
        <mtriple>Ilse_Varnock | activeSince | 1994</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Ilse_Varnock" number="1" tag="AGENT-1" type="name">Ilse Varnock</reference>
          <reference entity="Polar_Space_Agency" number="2" tag="PATIENT-2" type="description">the Polar Space Agency</reference>
          <reference entity="1994" number="3" tag="PATIENT-3" type="name">1994</reference>
          <reference entity="Ilse_Varnock" number="4" tag="AGENT-1" type="name">Varnock</reference>
          <reference entity="Tessbury,_Norland" number="5" tag="PATIENT-1" type="name">Tessbury</reference>
        </references>
        <text>Ilse Varnock joined the Polar Space Agency in 1994. Varnock comes from Tessbury.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id3" size="2">
      <modifiedtripleset>
        <mtriple>Odo_Brellin | birthPlace | Quarn</mtriple>
        <mtriple>Odo_Brellin | employer | Polar_Space_Agency</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Odo_Brellin" number="1" tag="AGENT-1" type="name">Odo Brellin</reference>
          <reference entity="Quarn" number="2" tag="PATIENT-1" type="name">Quarn</reference>
          <reference entity="Odo_Brellin" number="3" tag="AGENT-1" type="pronoun">He</reference>
          <reference entity="Polar_Space_Agency" number="4" tag="PATIENT-2" type="description">the Polar Space Agency</reference>
        </references>
        <text>Odo Brellin was born in Quarn. He works for the Polar Space Agency.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Polar_Space_Agency" number="1" tag="PATIENT-2" type="description">The Polar Space Agency</reference>
          <reference entity="Odo_Brellin" number="2" tag="AGENT-1" type="name">Odo Brellin</reference>
          <reference entity="Odo_Brellin" number="3" tag="AGENT-1" type="pronoun">his</reference>
          <reference entity="Quarn" number="4" tag="PATIENT-1" type="name">Quarn</reference>
        </references>
        <text>The Polar Space Agency employs Odo Brellin, and his birthplace is Quarn.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id4" size="3">
      <modifiedtripleset>
        <mtriple>Odo_Brellin | birthPlace | Quarn</mtriple>
        <mtriple>Odo_Brellin | employer | Polar_Space_Agency</mtriple>
        <mtriple>Odo_Brellin | activeSince | 1987</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Odo_Brellin" number="1" tag="AGENT-1" type="name">Odo Brellin</reference>
          <reference entity="Polar_Space_Agency" number="2" tag="PATIENT-2" type="description">the Polar Space Agency</reference>
          <reference entity="1987" number="3" tag="PATIENT-3" type="name">1987</reference>
          <reference entity="Odo_Brellin" number="4" tag="AGENT-1" type="name">Brellin</reference>
          <reference entity="Quarn" number="5" tag="PATIENT-1" type="name">Quarn</reference>
        </references>
        <text>Odo Brellin joined the Polar Space Agency in 1987. Brellin comes from Quarn.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id5" size="2">
      <modifiedtripleset>
        <mtriple>Maren_Tolvik | birthPlace | Quarn</mtriple>
        <mtriple>Maren_Tolvik | employer | Orbital_Survey</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Maren_Tolvik" number="1" tag="AGENT-1" type="name">Maren Tolvik</reference>
          <reference entity="Quarn" number="2" tag="PATIENT-1" type="name">Quarn</reference>
          <reference entity="Maren_Tolvik" number="3" tag="AGENT-1" type="pronoun">She</reference>
          <reference entity="Orbital_Survey" number="4" tag="PATIENT-2" type="description">the Orbital Survey</reference>
        </references>
        <text>Maren Tolvik was born in Quarn. She works for the Orbital Survey.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Orbital_Survey" number="1" tag="PATIENT-2" type="description">The Orbital Survey</reference>
          <reference entity="Maren_Tolvik" number="2" tag="AGENT-1" type="name">Maren Tolvik</reference>
          <reference entity="Maren_Tolvik" number="3" tag="AGENT-1" type="pronoun">her</reference>
          <reference entity="Quarn" number="4" tag="PATIENT-1" type="name">Quarn</reference>
        </references>
        <text>The Orbital Survey employs Maren Tolvik, and her birthplace is Quarn.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id6" size="3">
      <modifiedtripleset>
        <mtriple>Maren_Tolvik | birthPlace | Quarn</mtriple>
        <mtriple>Maren_Tolvik | employer | Orbital_Survey</mtriple>
        <mtriple>Maren_Tolvik | activeSince | 2003</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Maren_Tolvik" number="1" tag="AGENT-1" type="name">Maren Tolvik</reference>
          <reference entity="Orbital_Survey" number="2" tag="PATIENT-2" type="description">the Orbital Survey</reference>
          <reference entity="2003" number="3" tag="PATIENT-3" type="name">2003</reference>
          <reference entity="Maren_Tolvik" number="4" tag="AGENT-1" type="name">Tolvik</reference>
          <reference entity="Quarn" number="5" tag="PATIENT-1" type="name">Quarn</reference>
        </references>
        <text>Maren Tolvik joined the Orbital Survey in 2003. Tolvik comes from Quarn.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id7" size="2">
      <modifiedtripleset>
        <mtriple>Casper_Hulme | birthPlace | Eddermouth</mtriple>
        <mtriple>Casper_Hulme | employer | Orbital_Survey</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Casper_Hulme" number="1" tag="AGENT-1" type="name">Casper Hulme</reference>
          <reference entity="Eddermouth" number="2" tag="PATIENT-1" type="name">Eddermouth</reference>
          <reference entity="Casper_Hulme" number="3" tag="AGENT-1" type="pronoun">He</reference>
          <reference entity="Orbital_Survey" number="4" tag="PATIENT-2" type="description">the Orbital Survey</reference>
        </references>
        <text>Casper Hulme was born in Eddermouth. He works for the Orbital Survey.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Orbital_Survey" number="1" tag="PATIENT-2" type="description">The Orbital Survey</reference>
          <reference entity="Casper_Hulme" number="2" tag="AGENT-1" type="name">Casper Hulme</reference>
          <reference entity="Casper_Hulme" number="3" tag="AGENT-1" type="pronoun">his</reference>
          <reference entity="Eddermouth" number="4" tag="PATIENT-1" type="name">Eddermouth</reference>
        </references>
        <text>The Orbital Survey employs Casper Hulme, and his birthplace is Eddermouth.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id8" size="3">
      <modifiedtripleset>
        <mtriple>Casper_Hulme | birthPlace | Eddermouth</mtriple>
        <mtriple>Casper_Hulme | employer | Orbital_Survey</mtriple>
        <mtriple>Casper_Hulme | activeSince | 1999</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Casper_Hulme" number="1" tag="AGENT-1" type="name">Casper Hulme</reference>
          <reference entity="Orbital_Survey" number="2" tag="PATIENT-2" type="description">the Orbital Survey</reference>
          <reference entity="1999" number="3" tag="PATIENT-3" type="name">1999</reference>
          <reference entity="Casper_Hulme" number="4" tag="AGENT-1" type="name">Hulme</reference>
          <reference entity="Eddermouth" number="5" tag="PATIENT-1" type="name">Eddermouth</reference>
        </references>
        <text>Casper Hulme joined the Orbital Survey in 1999. Hulme comes from Eddermouth.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Airport" eid="Id9" size="2">
      <modifiedtripleset>
        <mtriple>Quarn_Airport | cityServed | Quarn</mtriple>
        <mtriple>Quarn_Airport | runwayLength | 1800</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Quarn_Airport" number="1" tag="AGENT-1" type="name">Quarn Airport</reference>
          <reference entity="Quarn" number="2" tag="PATIENT-1" type="name">Quarn</reference>
          <reference entity="Quarn_Airport" number="3" tag="AGENT-1" type="pronoun">Its</reference>
          <reference entity="1800" number="4" tag="PATIENT-2" type="name">1800</reference>
        </references>
        <text>Quarn Airport serves Quarn. Its runway is 1800 metres long.</text>
        <template>AGENT-1 serves PATIENT-1 . AGENT-1 runway is PATIENT-2 metres long .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Quarn" number="1" tag="PATIENT-1" type="name">Quarn</reference>
          <reference entity="Quarn_Airport" number="2" tag="AGENT-1" type="name">Quarn Airport</reference>
          <reference entity="Quarn_Airport" number="3" tag="AGENT-1" type="description">The airport</reference>
          <reference entity="1800" number="4" tag="PATIENT-2" type="name">1800</reference>
        </references>
        <text>Quarn is served by Quarn Airport. The airport has a runway of 1800 metres.</text>
        <template>PATIENT-1 is served by AGENT-1 . AGENT-1 has a runway of PATIENT-2 metres .</template>
      </lex>
    </entry>
    <entry category="Airport" eid="Id10" size="2">
      <modifiedtripleset>
        <mtriple>Eddermouth_Field | cityServed | Eddermouth</mtriple>
        <mtriple>Eddermouth_Field | runwayLength | 950</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Eddermouth_Field" number="1" tag="AGENT-1" type="name">Eddermouth Field</reference>
          <reference entity="Eddermouth" number="2" tag="PATIENT-1" type="name">Eddermouth</reference>
          <reference entity="Eddermouth_Field" number="3" tag="AGENT-1" type="pronoun">Its</reference>
          <reference entity="950" number="4" tag="PATIENT-2" type="name">950</reference>
        </references>
        <text>Eddermouth Field serves Eddermouth. Its runway is 950 metres long.</text>
        <template>AGENT-1 serves PATIENT-1 . AGENT-1 runway is PATIENT-2 metres long .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Eddermouth" number="1" tag="PATIENT-1" type="name">Eddermouth</reference>
          <reference entity="Eddermouth_Field" number="2" tag="AGENT-1" type="name">Eddermouth Field</reference>
          <reference entity="Eddermouth_Field" number="3" tag="AGENT-1" type="description">The airport</reference>
          <reference entity="950" number="4" tag="PATIENT-2" type="name">950</reference>
        </references>
        <text>Eddermouth is served by Eddermouth Field. The airport has a runway of 950 metres.</text>
        <template>PATIENT-1 is served by AGENT-1 . AGENT-1 has a runway of PATIENT-2 metres .</template>
      </lex>
    </entry>
    <entry category="Airport" eid="Id11" size="2">
      <modifiedtripleset>
        <mtriple>Tessbury_Airport | cityServed | Tessbury,_Norland</mtriple>
        <mtriple>Tessbury_Airport | runwayLength | 2400</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Tessbury_Airport" number="1" tag="AGENT-1" type="name">Tessbury Airport</reference>
          <reference entity="Tessbury,_Norland" number="2" tag="PATIENT-1" type="name">Tessbury</reference>
          <reference entity="Tessbury_Airport" number="3" tag="AGENT-1" type="pronoun">Its</reference>
          <reference entity="2400" number="4" tag="PATIENT-2" type="name">2400</reference>
        </references>
        <text>Tessbury Airport serves Tessbury. Its runway is 2400 metres long.</text>
        <template>AGENT-1 serves PATIENT-1 . AGENT-1 runway is PATIENT-2 metres long .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Tessbury,_Norland" number="1" tag="PATIENT-1" type="name">Tessbury</reference>
          <reference entity="Tessbury_Airport" number="2" tag="AGENT-1" type="name">Tessbury Airport</reference>
          <reference entity="Tessbury_Airport" number="3" tag="AGENT-1" type="description">The airport</reference>
          <reference entity="2400" number="4" tag="PATIENT-2" type="name">2400</reference>
        </references>
        <text>Tessbury is served by Tessbury Airport. The airport has a runway of 2400 metres.</text>
        <template>PATIENT-1 is served by AGENT-1 . AGENT-1 has a runway of PATIENT-2 metres .</template>
      </lex>
    </entry>
  </entries>
</benchmark>
