<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>
  <contextListener class="ch.qos.logback.classic.jul.LevelChangePropagator"/>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSX} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="io.winnow" level="${winnow.log.level:-INFO}"/>
  <!-- These warn at length on a healthy cluster. -->
  <logger name="org.apache.helix" level="ERROR"/>
  <logger name="org.apache.zookeeper" level="ERROR"/>
  <logger name="org.glassfish.jersey.internal" level="ERROR"/>
  <!-- Kafka's client warns at every retry. A table's status reports the outcome, and Winnow logs it once. -->
  <logger name="org.apache.kafka" level="ERROR"/>
  <logger name="org.apache.kafka.clients.NetworkClient" level="OFF"/>
  <logger name="org.apache.kafka.common.security.ssl.DefaultSslEngineFactory" level="OFF"/>
  <!-- These report an error on every pass while no minion or no server is up, as during any restart. -->
  <logger name="org.apache.helix.task.JobDispatcher" level="OFF"/>
  <logger name="org.apache.helix.controller.rebalancer.DelayedAutoRebalancer" level="OFF"/>
  <!-- It reports an error when a short-lived client closes before its first sync is answered. Callers see real failures. -->
  <logger name="org.apache.helix.zookeeper.zkclient.callback.ZkAsyncCallbacks" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
