<?xml version="1.0" encoding="utf-8"?>
<!-- Sample data. Everything in it is invented. -->
<benchmark>
  <entries>
    <entry category="Astronaut" eid="Id1" size="2">
      <modifiedtripleset>
        <mtriple>Ilse_Varnock | birthPlace | Quarn</mtriple>
        <mtriple>Ilse_Varnock | employer | Orbital_Survey</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Ilse_Varnock" number="1" tag="AGENT-1" type="name">Ilse Varnock</reference>
          <reference entity="Quarn" number="2" tag="PATIENT-1" type="name">Quarn</reference>
          <reference entity="Ilse_Varnock" number="3" tag="AGENT-1" type="pronoun">She</reference>
          <reference entity="Orbital_Survey" number="4" tag="PATIENT-2" type="description">the Orbital Survey</reference>
        </references>
        <text>Ilse Varnock was born in Quarn. She works for the Orbital Survey.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Orbital_Survey" number="1" tag="PATIENT-2" type="description">The Orbital Survey</reference>
          <reference entity="Ilse_Varnock" number="2" tag="AGENT-1" type="name">Ilse Varnock</reference>
          <reference entity="Ilse_Varnock" number="3" tag="AGENT-1" type="pronoun">her</reference>
          <reference entity="Quarn" number="4" tag="PATIENT-1" type="name">Quarn</reference>
        </references>
        <text>The Orbital Survey employs Ilse Varnock, and her birthplace is Quarn.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id2" size="3">
      <modifiedtripleset>
        <mtriple>Ilse_Varnock | birthPlace | Quarn</mtriple>
        <mtriple>Ilse_Varnock | employer | Orbital_Survey</mtriple>
        <mtriple>Ilse_Varnock | activeSince | 1996</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Ilse_Varnock" number="1" tag="AGENT-1" type="name">Ilse Varnock</reference>
          <reference entity="Orbital_Survey" number="2" tag="PATIENT-2" type="description">the Orbital Survey</reference>
          <reference entity="1996" number="3" tag="PATIENT-3" type="name">1996</reference>
          <reference entity="Ilse_Varnock" number="4" tag="AGENT-1" type="name">Varnock</reference>
          <reference entity="Quarn" number="5" tag="PATIENT-1" type="name">Quarn</reference>
        </references>
        <text>Ilse Varnock joined the Orbital Survey in 1996. Varnock comes from Quarn.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id3" size="2">
      <modifiedtripleset>
        <mtriple>Odo_Brellin | birthPlace | Eddermouth</mtriple>
        <mtriple>Odo_Brellin | employer | Orbital_Survey</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Odo_Brellin" number="1" tag="AGENT-1" type="name">Odo Brellin</reference>
          <reference entity="Eddermouth" number="2" tag="PATIENT-1" type="name">Eddermouth</reference>
          <reference entity="Odo_Brellin" number="3" tag="AGENT-1" type="pronoun">He</reference>
          <reference entity="Orbital_Survey" number="4" tag="PATIENT-2" type="description">the Orbital Survey</reference>
        </references>
        <text>Odo Brellin was born in Eddermouth. He works for the Orbital Survey.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Orbital_Survey" number="1" tag="PATIENT-2" type="description">The Orbital Survey</reference>
          <reference entity="Odo_Brellin" number="2" tag="AGENT-1" type="name">Odo Brellin</reference>
          <reference entity="Odo_Brellin" number="3" tag="AGENT-1" type="pronoun">his</reference>
          <reference entity="Eddermouth" number="4" tag="PATIENT-1" type="name">Eddermouth</reference>
        </references>
        <text>The Orbital Survey employs Odo Brellin, and his birthplace is Eddermouth.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id4" size="3">
      <modifiedtripleset>
        <mtriple>Odo_Brellin | birthPlace | Eddermouth</mtriple>
        <mtriple>Odo_Brellin | employer | Orbital_Survey</mtriple>
        <mtriple>Odo_Brellin | activeSince | 1990</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Odo_Brellin" number="1" tag="AGENT-1" type="name">Odo Brellin</reference>
          <reference entity="Orbital_Survey" number="2" tag="PATIENT-2" type="description">the Orbital Survey</reference>
          <reference entity="1990" number="3" tag="PATIENT-3" type="name">1990</reference>
          <reference entity="Odo_Brellin" number="4" tag="AGENT-1" type="name">Brellin</reference>
          <reference entity="Eddermouth" number="5" tag="PATIENT-1" type="name">Eddermouth</reference>
        </references>
        <text>Odo Brellin joined the Orbital Survey in 1990. Brellin comes from Eddermouth.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Airport" eid="Id5" size="2">
      <modifiedtripleset>
        <mtriple>Quarn_Airport | cityServed | Tessbury,_Norland</mtriple>
        <mtriple>Quarn_Airport | runwayLength | 2000</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Quarn_Airport" number="1" tag="AGENT-1" type="name">Quarn Airport</reference>
          <reference entity="Tessbury,_Norland" number="2" tag="PATIENT-1" type="name">Tessbury</reference>
          <reference entity="Quarn_Airport" number="3" tag="AGENT-1" type="pronoun">Its</reference>
          <reference entity="2000" number="4" tag="PATIENT-2" type="name">2000</reference>
        </references>
        <text>Quarn Airport serves Tessbury. Its runway is 2000 metres long.</text>
        <template>AGENT-1 serves PATIENT-1 . AGENT-1 runway is PATIENT-2 metres long .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Tessbury,_Norland" number="1" tag="PATIENT-1" type="name">Tessbury</reference>
          <reference entity="Quarn_Airport" number="2" tag="AGENT-1" type="name">Quarn Airport</reference>
          <reference entity="Quarn_Airport" number="3" tag="AGENT-1" type="description">The airport</reference>
          <reference entity="2000" number="4" tag="PATIENT-2" type="name">2000</reference>
        </references>
        <text>Tessbury is served by Quarn Airport. The airport has a runway of 2000 metres.</text>
        <template>PATIENT-1 is served by AGENT-1 . AGENT-1 has a runway of PATIENT-2 metres .</template>
      </lex>
    </entry>
    <entry category="Artist" eid="Id6" size="2">
      <modifiedtripleset>
        <mtriple>Rhea_Sandoe | birthPlace | Wick_Hollow</mtriple>
        <mtriple>Rhea_Sandoe | employer | Lantern_Studio</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Rhea_Sandoe" number="1" tag="AGENT-1" type="name">Rhea Sandoe</reference>
          <reference entity="Wick_Hollow" number="2" tag="PATIENT-1" type="name">Wick Hollow</reference>
          <reference entity="Rhea_Sandoe" number="3" tag="AGENT-1" type="pronoun">She</reference>
          <reference entity="Lantern_Studio" number="4" tag="PATIENT-2" type="description">the Lantern Studio</reference>
        </references>
        <text>Rhea Sandoe was born in Wick Hollow. She works for the Lantern Studio.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Lantern_Studio" number="1" tag="PATIENT-2" type="description">The Lantern Studio</reference>
          <reference entity="Rhea_Sandoe" number="2" tag="AGENT-1" type="name">Rhea Sandoe</reference>
          <reference entity="Rhea_Sandoe" number="3" tag="AGENT-1" type="pronoun">her</reference>
          <reference entity="Wick_Hollow" number="4" tag="PATIENT-1" type="name">Wick Hollow</reference>
        </references>
        <text>The Lantern Studio employs Rhea Sandoe, and her birthplace is Wick Hollow.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Artist" eid="Id7" size="3">
      <modifiedtripleset>
        <mtriple>Rhea_Sandoe | birthPlace | Wick_Hollow</mtriple>
        <mtriple>Rhea_Sandoe | employer | Lantern_Studio</mtriple>
        <mtriple>Rhea_Sandoe | activeSince | 2010</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Rhea_Sandoe" number="1" tag="AGENT-1" type="name">Rhea Sandoe</reference>
          <reference entity="Lantern_Studio" number="2" tag="PATIENT-2" type="description">the Lantern Studio</reference>
          <reference entity="2010" number="3" tag="PATIENT-3" type="name">2010</reference>
          <reference entity="Rhea_Sandoe" number="4" tag="AGENT-1" type="name">Sandoe</reference>
          <reference entity="Wick_Hollow" number="5" tag="PATIENT-1" type="name">Wick Hollow</reference>
        </references>
        <text>Rhea Sandoe joined the Lantern Studio in 2010. Sandoe comes from Wick Hollow.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Artist" eid="Id8" size="2">
      <modifiedtripleset>
        <mtriple>Tomas_Irwell | birthPlace | Port_Averil,_Norland</mtriple>
        <mtriple>Tomas_Irwell | employer | Saltmarsh_Gallery</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Tomas_Irwell" number="1" tag="AGENT-1" type="name">Tomas Irwell</reference>
          <reference entity="Port_Averil,_Norland" number="2" tag="PATIENT-1" type="name">Port Averil</reference>
          <reference entity="Tomas_Irwell" number="3" tag="AGENT-1" type="pronoun">He</reference>
          <reference entity="Saltmarsh_Gallery" number="4" tag="PATIENT-2" type="description">the Saltmarsh Gallery</reference>
        </references>
        <text>Tomas Irwell was born in Port Averil. He works for the Saltmarsh Gallery.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Saltmarsh_Gallery" number="1" tag="PATIENT-2" type="description">The Saltmarsh Gallery</reference>
          <reference entity="Tomas_Irwell" number="2" tag="AGENT-1" type="name">Tomas Irwell</reference>
          <reference entity="Tomas_Irwell" number="3" tag="AGENT-1" type="pronoun">his</reference>
          <reference entity="Port_Averil,_Norland" number="4" tag="PATIENT-1" type="name">Port Averil , Norland</reference>
        </references>
        <text>The Saltmarsh Gallery employs Tomas Irwell, and his birthplace is Port Averil, Norland.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Artist" eid="Id9" size="3">
      <modifiedtripleset>
        <mtriple>Tomas_Irwell | birthPlace | Port_Averil,_Norland</mtriple>
        <mtriple>Tomas_Irwell | employer | Saltmarsh_Gallery</mtriple>
        <mtriple>Tomas_Irwell | activeSince | 1978</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Tomas_Irwell" number="1" tag="AGENT-1" type="name">Tomas Irwell</reference>
          <reference entity="Saltmarsh_Gallery" number="2" tag="PATIENT-2" type="description">the Saltmarsh Gallery</reference>
          <reference entity="1978" number="3" tag="PATIENT-3" type="name">1978</reference>
          <reference entity="Tomas_Irwell" number="4" tag="AGENT-1" type="name">Irwell</reference>
          <reference entity="Port_Averil,_Norland" number="5" tag="PATIENT-1" type="name">Port Averil</reference>
        </references>
        <text>Tomas Irwell joined the Saltmarsh Gallery in 1978. Irwell comes from Port Averil.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="MeanOfTransportation" eid="Id10" size="2">
      <modifiedtripleset>
        <mtriple>Grey_Heron | cityServed | Port_Averil,_Norland</mtriple>
        <mtriple>Grey_Heron | deckLength | 64</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Grey_Heron" number="1" tag="AGENT-1" type="name">Grey Heron</reference>
          <reference entity="Port_Averil,_Norland" number="2" tag="PATIENT-1" type="name">Port Averil</reference>
          <reference entity="Grey_Heron" number="3" tag="AGENT-1" type="pronoun">Its</reference>
          <reference entity="64" number="4" tag="PATIENT-2" type="name">64</reference>
        </references>
        <text>Grey Heron serves Port Averil. Its deck is 64 metres long.</text>
        <template>AGENT-1 serves PATIENT-1 . AGENT-1 deck is PATIENT-2 metres long .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Port_Averil,_Norland" number="1" tag="PATIENT-1" type="name">Port Averil</reference>
          <reference entity="Grey_Heron" number="2" tag="AGENT-1" type="name">Grey Heron</reference>
          <reference entity="Grey_Heron" number="3" tag="AGENT-1" type="description">The ferry</reference>
          <reference entity="64" number="4" tag="PATIENT-2" type="name">64</reference>
        </references>
        <text>Port Averil is served by Grey Heron. The ferry has a deck of 64 metres.</text>
        <template>PATIENT-1 is served by AGENT-1 . AGENT-1 has a deck of PATIENT-2 metres .</template>
      </lex>
    </entry>
  </entries>
</benchmark>
