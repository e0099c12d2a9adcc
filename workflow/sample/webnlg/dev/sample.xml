<?xml version="1.0" encoding="utf-8"?>
<!-- Sample data. Everything in it is invented. -->
<benchmark>
  <entries>
    <entry category="Astronaut" eid="Id1" size="2">
      <modifiedtripleset>
        <mtriple>Maren_Tolvik | birthPlace | Eddermouth</mtriple>
        <mtriple>Maren_Tolvik | employer | Polar_Space_Agency</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Maren_Tolvik" number="1" tag="AGENT-1" type="name">Maren Tolvik</reference>
          <reference entity="Eddermouth" number="2" tag="PATIENT-1" type="name">Eddermouth</reference>
          <reference entity="Maren_Tolvik" number="3" tag="AGENT-1" type="pronoun">She</reference>
          <reference entity="Polar_Space_Agency" number="4" tag="PATIENT-2" type="description">the Polar Space Agency</reference>
        </references>
        <text>Maren Tolvik was born in Eddermouth. She works for the Polar Space Agency.</text>
        <template>AGENT-1 was born in PATIENT-1 . AGENT-1 works for PATIENT-2 .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Polar_Space_Agency" number="1" tag="PATIENT-2" type="description">The Polar Space Agency</reference>
          <reference entity="Maren_Tolvik" number="2" tag="AGENT-1" type="name">Maren Tolvik</reference>
          <reference entity="Maren_Tolvik" number="3" tag="AGENT-1" type="pronoun">her</reference>
          <reference entity="Eddermouth" number="4" tag="PATIENT-1" type="name">Eddermouth</reference>
        </references>
        <text>The Polar Space Agency employs Maren Tolvik, and her birthplace is Eddermouth.</text>
        <template>PATIENT-2 employs AGENT-1 , and AGENT-1 birthplace is PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Astronaut" eid="Id2" size="3">
      <modifiedtripleset>
        <mtriple>Maren_Tolvik | birthPlace | Eddermouth</mtriple>
        <mtriple>Maren_Tolvik | employer | Polar_Space_Agency</mtriple>
        <mtriple>Maren_Tolvik | activeSince | 2001</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Maren_Tolvik" number="1" tag="AGENT-1" type="name">Maren Tolvik</reference>
          <reference entity="Polar_Space_Agency" number="2" tag="PATIENT-2" type="description">the Polar Space Agency</reference>
          <reference entity="2001" number="3" tag="PATIENT-3" type="name">2001</reference>
          <reference entity="Maren_Tolvik" number="4" tag="AGENT-1" type="name">Tolvik</reference>
          <reference entity="Eddermouth" number="5" tag="PATIENT-1" type="name">Eddermouth</reference>
        </references>
        <text>Maren Tolvik joined the Polar Space Agency in 2001. Tolvik comes from Eddermouth.</text>
        <template>AGENT-1 joined PATIENT-2 in PATIENT-3 . AGENT-1 comes from PATIENT-1 .</template>
      </lex>
    </entry>
    <entry category="Airport" eid="Id3" size="2">
      <modifiedtripleset>
        <mtriple>Eddermouth_Field | cityServed | Quarn</mtriple>
        <mtriple>Eddermouth_Field | runwayLength | 1100</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">
        <references>
          <reference entity="Eddermouth_Field" number="1" tag="AGENT-1" type="name">Eddermouth Field</reference>
          <reference entity="Quarn" number="2" tag="PATIENT-1" type="name">Quarn</reference>
          <reference entity="Eddermouth_Field" number="3" tag="AGENT-1" type="pronoun">Its</reference>
          <reference entity="1100" number="4" tag="PATIENT-2" type="name">1100</reference>
        </references>
        <text>Eddermouth Field serves Quarn. Its runway is 1100 metres long.</text>
        <template>AGENT-1 serves PATIENT-1 . AGENT-1 runway is PATIENT-2 metres long .</template>
      </lex>
      <lex lid="Id2">
        <references>
          <reference entity="Quarn" number="1" tag="PATIENT-1" type="name">Quarn</reference>
          <reference entity="Eddermouth_Field" number="2" tag="AGENT-1" type="name">Eddermouth Field</reference>
          <reference entity="Eddermouth_Field" number="3" tag="AGENT-1" type="description">The airport</reference>
          <reference entity="1100" number="4" tag="PATIENT-2" type="name">1100</reference>
        </references>
        <text>Quarn is served by Eddermouth Field. The airport has a runway of 1100 metres.</text>
        <template>PATIENT-1 is served by AGENT-1 . AGENT-1 has a runway of PATIENT-2 metres .</template>
      </lex>
    </entry>
  </entries>
</benchmark>
