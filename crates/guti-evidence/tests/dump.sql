-- An invented dump with the Digital Ludeme Project's tables and the faults of its real one.
/*!40101 SET NAMES utf8mb4 */;
DROP TABLE IF EXISTS `Evidence`;
CREATE TABLE `Evidence` (
  `Id` int(11) NOT NULL, `Novelty` decimal(5,2) DEFAULT '0,0', `GameId` int, `TypeId` int, `RulesetId` int,
  `DateStart` date, `DateStartBC` tinyint(1), `DateEnd` date, `DateEndBC` tinyint(1),
  `Location` text, `KML` varchar(45), `Rules` text, `Misc` text, `ConfidenceMultiplier` int COMMENT 'a; b',
  PRIMARY KEY (`Id`), KEY `Game` (`GameId`,`TypeId`)
) ENGINE=InnoDB;
LOCK TABLES `Evidence` WRITE;
INSERT INTO `Evidence` VALUES (11,-1.5,1,1,7,'2592-01-01',1,'2566-01-01',1,' 29°50\'59.34\"N,  31°13\'0.04\"E; 1°0''0"S, 2°0''0"W',NULL,'Three rows; -- of ten.','It''s \"painted\").\r\nDROP TABLE x; \\',75),
(12,0,2,1,NULL,'1923-01-01',127,'1923-12-31',0,NULL,'South India; Sri Lanka',NULL,_utf8mb4'Πόλις',100),
(13,0,1,1,NULL,'2900-01-00',1,'0202-00-01',1,NULL,'Orissa',NULL,NULL,100),
(14,0,1,1,NULL,'0122-01-01',1,'1220-12-31',1,NULL,NULL,NULL,NULL,100),
(15,0,9,1,NULL,NULL,1,NULL,1,NULL,NULL,NULL,'No date.',100),
(16,0,1,1,NULL,'2321-01-01',1,NULL,0,NULL,NULL,NULL,NULL,100);
UNLOCK TABLES;
DELIMITER $$
CREATE TRIGGER `t` AFTER INSERT ON `Games` FOR EACH ROW BEGIN SET @x = 1; INSERT INTO `Evidence` (`Id`, `Misc`) VALUES (99, 'no'); END $$
DELIMITER ;
INSERT INTO `Unheard` VALUES (1, 0x00ff, CONCAT('a;', 'b'));
INSERT IGNORE INTO `ludii`.`games` (`Name`, `Id`) VALUES ('Senet', 1), ('Pólis', 2);
INSERT INTO EvidenceTypes (Id, EvidenceType) VALUES (1, 'Artifact');
INSERT INTO `GameRulesets` (`Id`, `Name`) VALUES (7, 'Marked');
INSERT INTO `Ages` (`Id`, `Age`) VALUES (1, 'All'), (2, 'Child'), (5, 'Adult');
INSERT INTO `EvidenceAges` (`Id`, `EvidenceId`, `AgeId`) VALUES (1, 11, 2), (2, 11, 5), (3, 12, 1);
INSERT INTO `Sources` (`Id`, `Source`) VALUES (1, 'Field notes, vol. 1; loose leaf. \r\n'), (2, 'Site report 2.');
INSERT INTO `EvidenceSources` (`Id`, `SourceId`, `EvidenceId`) VALUES (1, 1, 11), (2, 2, 11), (3, 1, 11);
