<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE GREC-ITEM SYSTEM "genchal09-grec.dtd">
<!-- Sample data. Everything in it is invented. -->
<GREC-ITEM>
<TEXT ID="2">
<TITLE>Ilse Varnock</TITLE>
<PARAGRAPH>
<REF ENTITY="0" MENTION="1" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Ilse Varnock</REFEX></REF>
 was a chef in Quarn. 
<REF ENTITY="0" MENTION="2" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="nominative">she</REFEX></REF>
 opened an inn with 
<REF ENTITY="1" MENTION="1" SEMCAT="person" SYNCAT="np" SYNFUNC="obj"><REFEX ENTITY="1" REG08-TYPE="common" CASE="plain"><REF ENTITY="0" MENTION="3" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"><REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="genitive">her</REFEX></REF>brother</REFEX></REF>
 and 
<REF ENTITY="0" MENTION="4" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="0" REG08-TYPE="empty" CASE="no_case">_</REFEX></REF>
 ran it for years.</PARAGRAPH>
<PARAGRAPH>
<REF ENTITY="1" MENTION="2" SEMCAT="person" SYNCAT="np" SYNFUNC="subj"><REFEX ENTITY="1" REG08-TYPE="name" CASE="plain">Bram</REFEX></REF>
 kept the books, but 
<REF ENTITY="0" MENTION="5" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"><REFEX ENTITY="0" REG08-TYPE="name" CASE="genitive">Varnock's</REFEX></REF>
 soups made it famous.</PARAGRAPH>
</TEXT>
<ALT-REFEX>
<REFEX ENTITY="0" REG08-TYPE="empty" CASE="no_case">_</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="genitive">Varnock's</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Ilse Varnock</REFEX>
<REFEX ENTITY="0" REG08-TYPE="name" CASE="plain">Varnock</REFEX>
<REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="genitive">her</REFEX>
<REFEX ENTITY="0" REG08-TYPE="pronoun" CASE="nominative">she</REFEX>
<REFEX ENTITY="1" REG08-TYPE="common" CASE="plain"><REF ENTITY="0" MENTION="?" SEMCAT="person" SYNCAT="np" SYNFUNC="subj-det"></REF>brother</REFEX>
<REFEX ENTITY="1" REG08-TYPE="empty" CASE="no_case">_</REFEX>
<REFEX ENTITY="1" REG08-TYPE="name" CASE="plain">Bram</REFEX>
<REFEX ENTITY="1" REG08-TYPE="pronoun" CASE="nominative">he</REFEX>
</ALT-REFEX>
</GREC-ITEM>
