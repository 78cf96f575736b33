CREATE INDEX studies_not_ended ON studies (id) WHERE phase != 'ended';
CREATE INDEX seats_at_tests ON seats (study) WHERE own_phase IN ('pretest', 'posttest');
