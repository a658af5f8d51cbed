BEGIN TRANSACTION;
CREATE TABLE tables (
                id TEXT PRIMARY KEY, touched REAL, members TEXT, seconds INTEGER, game TEXT
            );
INSERT INTO "tables" VALUES('old',1790000000.0,'[{"key": "66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0", "name": "Ann", "wins": 2}, {"key": "f01b57226261ae3756b93936e1c4e6b849f9a5b0933fa3b91843bf4195b9d964", "name": "Bob", "wins": 0}]',0,'{"format":1,"number":1,"rules":{"min_players":2,"max_players":8,"patterns":["row-1","row-2","row-3","row-4","row-5","column-B","column-I","column-N","column-G","column-O","diagonal-main","diagonal-anti"],"physical_cage":false},"players":[{"name":"Ann","card":[[6,28,39,60,65],[3,26,37,53,72],[14,24,0,46,74],[4,27,43,58,68],[15,19,31,47,66]]},{"name":"Bob","card":[[9,29,32,50,65],[5,25,44,58,70],[11,18,0,60,66],[2,24,37,48,74],[1,17,43,52,75]]}],"caller":1,"order":[53,14,40,19,73,16,61,22,60,69,45,33,34,3,27,25,67,65,49,64,36,75,66,30,68,55,47,59,71,8,62,39,13,35,44,57,29,48,56,21,9,38,41,11,20,18,58,54,15,37,28,2,32,51,72,7,46,43,26,70,4,63,10,42,5,24,23,1,12,50,6,17,74,31,52],"log":[{"type":"call","seat":1,"ball":53},{"type":"daub","seat":1,"ball":53}]}');
INSERT INTO "tables" VALUES('empty',1790000000.0,'[]',0,NULL);
COMMIT;
